#include <fmt/format.h>

#include <array>
#include <random>
#include <sstream>
#include <system_error>

#include "platform/child_process.h"
#include "platform/win32.h"

namespace whorl {
namespace {

namespace fs = std::filesystem;

/// A program gets one command line, and splits it itself. Backslashes are literal unless a quote follows them, and then
/// they count in pairs (Microsoft, "Parsing C command-line arguments").
std::wstring as_one_argument(std::wstring_view argument) {
  std::wstring word = L"\"";
  std::size_t backslashes = 0;
  for (const wchar_t letter : argument) {
    if (letter == L'"') word.append(backslashes + 1, L'\\');
    backslashes = letter == L'\\' ? backslashes + 1 : 0;
    word += letter;
  }
  return word.append(backslashes, L'\\') + L'"';
}

/// A file that is deleted when it is closed. Without a temporary folder, what is written to it is lost.
WindowsHandle scratch_file() {
  std::error_code ignored;
  std::random_device random;
  const fs::path path = fs::temp_directory_path(ignored) / fmt::format("whorl-{:08x}{:08x}.log", random(), random());
  HANDLE file = CreateFileW(path.c_str(), GENERIC_READ | GENERIC_WRITE, 0, nullptr, CREATE_NEW,
                            FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, nullptr);
  if (file == INVALID_HANDLE_VALUE) file = CreateFileW(L"NUL", GENERIC_WRITE, 0, nullptr, OPEN_EXISTING, 0, nullptr);
  return WindowsHandle(file);
}

}  // namespace

// The working folder is not searched: it may be a downloaded scene's, and hold an untrusted program.
std::optional<fs::path> find_program(const std::string& name) {
  const wchar_t* variable = _wgetenv(L"PATH");
  std::vector<fs::path> folders = {fs::path(own_program()).parent_path()};
  std::wistringstream listed(variable != nullptr ? variable : L"");
  for (std::wstring folder; std::getline(listed, folder, L';');) {
    std::erase(folder, L'"');
    if (!folder.empty()) folders.emplace_back(folder);
  }
  for (const fs::path& folder : folders) {
    std::error_code ignored;
    if (fs::path program = folder / (name + ".exe"); fs::is_regular_file(program, ignored)) return program;
  }
  return std::nullopt;
}

std::string_view how_to_install_ffmpeg() {
  return "Get a full build for Windows from ffmpeg.org/download.html and put its ffmpeg.exe beside whorl.exe, or run "
         "`winget install Gyan.FFmpeg` and start Whorl again";
}

struct ChildProcess::Handles {
  /// The job also holds what the program starts, in case it only wraps the real one, as package managers' do.
  WindowsHandle job{CreateJobObjectW(nullptr, nullptr)};
  WindowsHandle process, input, output = scratch_file();
};

// Its output goes to a file, not a pipe, so that it never waits for us to read.
ChildProcess::ChildProcess(const fs::path& program, const std::vector<std::string>& arguments)
    : handles_(std::make_unique<Handles>()) {
  const auto require = [&](bool done) {
    const auto error = static_cast<int>(GetLastError());
    if (!done) throw std::system_error(error, std::system_category(), "cannot start " + program.string());
  };
  HANDLE its_end = nullptr, our_end = nullptr;
  require(CreatePipe(&its_end, &our_end, nullptr, 1 << 20));
  const WindowsHandle closed_after_the_start(its_end);
  handles_->input.reset(our_end);

  // The child inherits only these two handles. Otherwise it could hold another film's pipe or file open.
  std::array<HANDLE, 2> given = {its_end, handles_->output.get()};
  for (HANDLE handle : given) SetHandleInformation(handle, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
  SIZE_T room = 0;
  InitializeProcThreadAttributeList(nullptr, 1, 0, &room);
  std::vector<std::byte> attributes(room);
  STARTUPINFOEXW start{.StartupInfo = {.cb = sizeof start,
                                       .dwFlags = STARTF_USESTDHANDLES,
                                       .hStdInput = given[0],
                                       .hStdOutput = given[1],
                                       .hStdError = given[1]},
                       .lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(attributes.data())};
  require(InitializeProcThreadAttributeList(start.lpAttributeList, 1, 0, &room));
  const std::unique_ptr<_PROC_THREAD_ATTRIBUTE_LIST, decltype(&DeleteProcThreadAttributeList)> deleted_after_the_start(
      start.lpAttributeList, DeleteProcThreadAttributeList);
  require(UpdateProcThreadAttribute(start.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, given.data(),
                                    sizeof given, nullptr, nullptr));

  std::wstring line = as_one_argument(program.native());
  for (const std::string& argument : arguments) line.append(L" ").append(as_one_argument(utf16_of(argument)));
  // With its own hidden console the child gets no Ctrl+C, so this program decides whether it finishes.
  PROCESS_INFORMATION started{};
  require(CreateProcessW(program.c_str(), line.data(), nullptr, nullptr, TRUE,
                         CREATE_NO_WINDOW | CREATE_SUSPENDED | EXTENDED_STARTUPINFO_PRESENT, nullptr, nullptr,
                         &start.StartupInfo, &started));
  handles_->process.reset(started.hProcess);
  AssignProcessToJobObject(handles_->job.get(), started.hProcess);
  ResumeThread(WindowsHandle(started.hThread).get());
}

ChildProcess::~ChildProcess() {
  if (WaitForSingleObject(handles_->process.get(), 0) == WAIT_OBJECT_0) return;
  kill();
  WaitForSingleObject(handles_->process.get(), INFINITE);
}

bool ChildProcess::write(std::string_view bytes) const {
  for (DWORD written = 0; !bytes.empty(); bytes.remove_prefix(written)) {
    const auto length = static_cast<DWORD>(std::min<std::size_t>(bytes.size(), 1 << 20));
    if (!WriteFile(handles_->input.get(), bytes.data(), length, &written, nullptr)) return false;
  }
  return true;
}

ChildProcess::Exit ChildProcess::wait() {
  handles_->input.reset();
  WaitForSingleObject(handles_->process.get(), INFINITE);
  DWORD status = 1, length = 0;
  GetExitCodeProcess(handles_->process.get(), &status);
  std::string output(1000, '\0');
  SetFilePointer(handles_->output.get(), 0, nullptr, FILE_BEGIN);
  ReadFile(handles_->output.get(), output.data(), static_cast<DWORD>(output.size()), &length, nullptr);
  output.resize(length);
  std::erase(output, '\r');
  // Windows' own status codes, such as for a missing DLL, are documented in hexadecimal.
  const std::string number = status < 256 ? std::to_string(status) : fmt::format("{:#x}", status);
  return {.success = status == 0, .how = "exit status " + number, .output = output};
}

void ChildProcess::kill() {
  TerminateJobObject(handles_->job.get(), 1);
  TerminateProcess(handles_->process.get(), 1);
}

}  // namespace whorl
