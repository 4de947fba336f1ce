// whorl.exe is a GUI program, so that a double-click opens no console. Started from a terminal, it attaches to that.
#include <fcntl.h>
#include <io.h>

#include <cstdlib>
#include <thread>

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

}  // namespace

std::vector<std::string> start_program(int /*count*/, char** /*words*/) {
  attach_to_terminal();
  int count = 0;
  const std::unique_ptr<wchar_t*, decltype(&LocalFree)> words(CommandLineToArgvW(GetCommandLineW(), &count), LocalFree);
  std::vector<std::string> arguments;
  for (int index = 1; index < count; ++index) arguments.push_back(utf8_of(words.get()[index]));
  return arguments;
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
