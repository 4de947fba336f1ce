#pragma once

#include <windows.h>

#include <memory>
#include <string>
#include <string_view>

namespace whorl {

struct CloseWindowsHandle {
  void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using WindowsHandle = std::unique_ptr<void, CloseWindowsHandle>;

/// This program's own file.
inline std::wstring own_program() {
  std::wstring path(32768, L'\0');
  path.resize(GetModuleFileNameW(nullptr, path.data(), static_cast<DWORD>(path.size())));
  return path;
}

/// Invalid bytes become U+FFFD.
std::wstring utf16_of(std::string_view bytes, UINT code_page = CP_UTF8);
std::string utf8_of(std::wstring_view text);

}  // namespace whorl
