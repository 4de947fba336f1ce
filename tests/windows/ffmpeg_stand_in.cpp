// An ffmpeg.exe for Wine, since Debian packages none. It takes its arguments, frames and files as a Windows program
// does, and has Linux's ffmpeg do the encoding.
#include <fcntl.h>
#include <io.h>

#include <cstdlib>
#include <fstream>
#include <iostream>

#include "platform/platform.h"
#include "platform/win32.h"

namespace {

namespace fs = std::filesystem;

template <typename Function>
Function* from_wine(const char* library, const char* name) {
  return reinterpret_cast<Function*>(reinterpret_cast<void*>(GetProcAddress(GetModuleHandleA(library), name)));
}

std::string unix_name(const fs::path& path) {
  return from_wine<char*(const wchar_t*)>("kernel32", "wine_get_unix_file_name")(path.c_str());
}

int run(const std::vector<std::string>& arguments) {
  const fs::path frames = fs::temp_directory_path() / std::to_string(GetCurrentProcessId());
  const fs::path log = fs::path(frames) += ".log";
  std::vector<std::string> words = {"/bin/sh", "-c", R"(exec ffmpeg "$@" <"$0" >"$0.log" 2>&1)", unix_name(frames)};
  // Windows refuses these if Whorl does not share its drafts, and refuses Whorl a rename while they are open.
  std::vector<std::ofstream> held;
  for (const std::string& argument : arguments) {
    const bool is_file = argument.starts_with("file:");
    if (is_file && !held.emplace_back(fs::path(argument.substr(5)), std::ios::app)) return 99;
    words.push_back(is_file ? "file:" + unix_name(argument.substr(5)) : argument);
  }
  _setmode(0, _O_BINARY);
  std::string block(1 << 20, '\0');
  std::ofstream spool(frames, std::ios::binary);
  for (int count = 0; (count = _read(0, block.data(), block.size())) > 0;) spool.write(block.data(), count);
  spool.close();

  std::vector<char*> pointers(words.size() + 1);
  for (std::size_t at = 0; at < words.size(); ++at) pointers[at] = words[at].data();
  const int status = from_wine<int(char**, int)>("ntdll", "__wine_unix_spawnvp")(pointers.data(), TRUE);
  std::cout << std::ifstream(log).rdbuf();
  fs::remove(frames);
  fs::remove(log);
  return status;
}

}  // namespace

int main(int count, char** words) try {
  return run(whorl::start_program(count, words));
} catch (const std::exception& error) {
  std::cerr << error.what();
  return 98;
}
