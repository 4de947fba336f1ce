// whorl.com. A prompt does not wait for a GUI program, so whorl.exe's output would cut across the next prompt and
// its exit status be lost. A typed `whorl` finds this console program first, which starts whorl.exe and waits.
#include <cstdio>

#include "platform/win32.h"

int main() {
  std::wstring program = whorl::own_program(), line = GetCommandLineW();
  program.replace(program.size() - 3, 3, L"exe");
  // whorl.exe shares the console, and answers Ctrl+C itself.
  SetConsoleCtrlHandler([](DWORD /*event*/) -> BOOL { return TRUE; }, TRUE);
  STARTUPINFOW start{.cb = sizeof start,
                     .dwFlags = STARTF_USESTDHANDLES,
                     .hStdInput = GetStdHandle(STD_INPUT_HANDLE),
                     .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
                     .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
  PROCESS_INFORMATION started{};
  if (!CreateProcessW(program.c_str(), line.data(), nullptr, nullptr, TRUE, 0, nullptr, nullptr, &start, &started)) {
    std::fputs("whorl: whorl.com cannot start whorl.exe, which must be beside it\n", stderr);
    return 1;
  }
  WaitForSingleObject(started.hProcess, INFINITE);
  DWORD status = 1;
  GetExitCodeProcess(started.hProcess, &status);
  return static_cast<int>(status);
}
