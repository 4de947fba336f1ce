// whorl.exe is a GUI program, so that a double-click opens no console. Started from a terminal, it attaches to that.
#include <fcntl.h>
#include <io.h>

#include <cstdlib>
#include <thread>

#include "core/text.h"
#include "platform/desktop.h"
#include "platform/platform.h"
#include "platform/stopping.h"
#include "platform/win32.h"

#include <shellapi.h>

namespace whorl {
namespace {

bool lacks_stderr = false;

HANDLE handle_of(std::FILE* stream) {
  return reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream)));  // NOLINT(performance-no-int-to-ptr)
}

bool is_connected(std::FILE* stream) {
  return _fileno(stream) >= 0 && GetFileType(handle_of(stream)) != FILE_TYPE_UNKNOWN;
}

void attach_to_terminal() {
  const bool has_output = is_connected(stdout), has_errors = is_connected(stderr);
  const bool joined = AttachConsole(ATTACH_PARENT_PROCESS);
  lacks_stderr = !joined && !has_errors;
  // GetConsoleMode needs read access, hence "r+".
  if (!has_output) std::freopen(joined ? "CONOUT$" : "NUL", "r+", stdout);
  if (!has_errors) std::freopen(joined ? "CONOUT$" : "NUL", "r+", stderr);
  for (std::FILE* stream : {stdout, stderr}) {
    _setmode(_fileno(stream), _O_BINARY);
    // Unbuffered, a console would be sent a character's bytes one by one.
    std::setvbuf(stream, nullptr, _IOFBF, 1 << 16);
  }
  static const UINT earlier_code_page = GetConsoleOutputCP();
  SetConsoleOutputCP(CP_UTF8);
  std::atexit([] {
    std::fflush(nullptr);
    SetConsoleOutputCP(earlier_code_page);
  });
}

// A handler has a thread of its own. For a console that closes, the program ends when the handler returns.
BOOL wait_if_closing(DWORD event) {
  if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) Sleep(INFINITE);
  return TRUE;
}

BOOL WINAPI on_interrupt(DWORD event) { return note_interrupt() ? FALSE : wait_if_closing(event); }

BOOL WINAPI on_quit_signal(DWORD event) {
  if (!note_quit_signal()) return wait_if_closing(event);
  Sleep(2000);
  return TerminateProcess(GetCurrentProcess(), CONTROL_C_EXIT);
}

/// A GUI program learns of a sign-out or a shutdown only by WM_ENDSESSION, and is ended once that is handled. This
/// hidden window has its own thread, so that the main thread is free to save.
void watch_for_end_of_session() {
  const WNDCLASSW kind{.lpfnWndProc = [](HWND window, UINT message, WPARAM ending, LPARAM cause) -> LRESULT {
                         if (message == WM_ENDSESSION && ending) on_quit_signal(CTRL_LOGOFF_EVENT);
                         return DefWindowProcW(window, message, ending, cause);
                       },
                       .lpszClassName = L"WhorlSession"};
  RegisterClassW(&kind);
  CreateWindowExW(0, kind.lpszClassName, L"", 0, 0, 0, 0, 0, nullptr, nullptr, nullptr, nullptr);
  for (MSG message; GetMessageW(&message, nullptr, 0, 0) > 0;) DispatchMessageW(&message);
}

/// Windows starts a screen saver with /s to run, with /p and a window's number for a preview in that window, and with
/// /c or nothing for its settings. The number may follow a colon.
std::vector<std::string> as_screen_saver(const std::vector<std::string>& given) {
  const std::string option = given.empty() ? "/c" : lower_case(given[0]);
  const std::size_t colon = option.find(':');
  const std::string_view letter = std::string_view(option).substr(std::min<std::size_t>(option.size(), 1), colon - 1);
  if (letter == "s") return {"--screensaver"};
  if (letter == "p")
    return {"--screensaver", "--window-id", colon != std::string::npos ? option.substr(colon + 1) : given.back()};
  const std::filesystem::path folder = screen_saver_folder();
  const std::string words = "Whorl plays the scenes and pictures in this folder, or its tour if there are none:\n\n" +
                            folder.string() +
                            "\n\nSave a scene or a picture there from Whorl's window. Open the folder now?";
  if (MessageBoxW(nullptr, utf16_of(words).c_str(), L"Whorl screen saver", MB_YESNO | MB_ICONINFORMATION) == IDYES) {
    std::filesystem::create_directories(folder);
    show_in_file_manager(folder);
  }
  std::exit(0);
}

}  // namespace

std::vector<std::string> start_program(int /*count*/, char** /*words*/) {
  attach_to_terminal();
  int count = 0;
  const std::unique_ptr<wchar_t*, decltype(&LocalFree)> words(CommandLineToArgvW(GetCommandLineW(), &count), LocalFree);
  std::vector<std::string> arguments;
  for (int index = 1; index < count; ++index) arguments.push_back(utf8_of(words.get()[index]));
  return lower_case(utf8_of(own_program())).ends_with(".scr") ? as_screen_saver(arguments) : arguments;
}

bool messages_reach_terminal() {
  DWORD mode = 0;
  return GetConsoleMode(handle_of(stderr), &mode) &&
         SetConsoleMode(handle_of(stderr), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

void show_if_unheard(const std::string& message) {
  if (lacks_stderr) MessageBoxW(nullptr, utf16_of(message).c_str(), L"Whorl", MB_ICONERROR);
}

void catch_interrupts() { SetConsoleCtrlHandler(on_interrupt, TRUE); }

void count_quit_signals() {
  SetConsoleCtrlHandler(on_quit_signal, TRUE);
  std::thread(watch_for_end_of_session).detach();
}

}  // namespace whorl
