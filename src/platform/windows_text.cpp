#include <algorithm>
#include <codecvt>
#include <map>

#include "core/text.h"
#include "platform/platform.h"
#include "platform/win32.h"

// GCC 12.2 reads a path's narrow string in the "C" locale, which spoils "Jürgen" (GCC bug 95048). The linker sends its
// one converter here, so that every path reads UTF-8, as later GCCs do. src/platform/windows.cmake has the flag.
extern "C" std::codecvt_base::result read_path_as_utf8(const void* /*converter*/, std::mbstate_t& state,
                                                       const char* from, const char* from_end, const char*& from_next,
                                                       wchar_t* to, wchar_t* to_end,
                                                       wchar_t*& to_next) __asm__(WHORL_PATH_CONVERTER);

std::codecvt_base::result read_path_as_utf8(const void* /*converter*/, std::mbstate_t& state, const char* from,
                                            const char* from_end, const char*& from_next, wchar_t* to, wchar_t* to_end,
                                            wchar_t*& to_next) {
  return std::codecvt_utf8_utf16<wchar_t>().in(state, from, from_end, from_next, to, to_end, to_next);
}

namespace whorl {
namespace {

/// Windows knows an encoding by a number.
std::optional<UINT> code_page_of(const std::string& encoding) {
  for (const auto& [family, first] : {std::pair<std::string, UINT>{"WINDOWS-", 0}, {"IBM", 0}, {"ISO-8859-", 28590}}) {
    if (!encoding.starts_with(family)) continue;
    if (const auto number = parse_number(encoding.substr(family.size()))) return first + static_cast<UINT>(*number);
  }
  const std::map<std::string, UINT> others = {{"SHIFT_JIS", 932}, {"EUC-JP", 20932}, {"GB18030", 54936}, {"BIG5", 950},
                                              {"UHC", 949},       {"KOI8-R", 20866}, {"TIS-620", 874}};
  const auto found = others.find(encoding);
  return found == others.end() ? std::nullopt : std::optional(found->second);
}

/// After its byte order mark.
std::wstring units_of(std::string_view bytes) {
  const std::size_t low = bytes.starts_with("\xfe\xff") ? 1 : 0;
  const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(bytes[at]); };
  std::wstring units;
  for (std::size_t at = 2; at < bytes.size(); at += 2)
    units += at + 1 < bytes.size() ? static_cast<wchar_t>(byte(at + low) | byte(at + 1 - low) << 8) : L'\ufffd';
  return units;
}

}  // namespace

std::wstring utf16_of(std::string_view bytes, UINT code_page) {
  std::wstring text(bytes.size(), L'\0');
  const auto length = static_cast<int>(bytes.size());
  text.resize(MultiByteToWideChar(code_page, 0, bytes.data(), length, text.data(), length));
  return text;
}

std::string utf8_of(std::wstring_view text) {
  std::string bytes(3 * text.size(), '\0');
  const auto length = static_cast<int>(text.size());
  bytes.resize(WideCharToMultiByte(CP_UTF8, 0, text.data(), length, bytes.data(), 3 * length, nullptr, nullptr));
  return bytes;
}

Decoded to_utf8(std::string_view bytes, const std::string& encoding) {
  const std::optional<UINT> page = code_page_of(encoding);
  if (encoding != "UTF-16" && !(page && IsValidCodePage(*page))) return {};
  const std::string text = utf8_of(page ? utf16_of(bytes, *page) : units_of(bytes));
  const std::size_t damage = text.find("\ufffd");
  return {text.substr(0, damage), damage == std::string::npos};
}

// cmd and PowerShell read double quotes alike, but for a few signs. With those, it is for PowerShell.
std::string shell_word(const std::string& word) {
  constexpr const char* kPlain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=./:@";
  if (word.find_first_not_of(kPlain) == std::string::npos) return word;
  const std::wstring letters = utf16_of(word);
  if (letters.find_first_of(L"\"“”„$`%!\n") == std::wstring::npos && !word.ends_with('\\')) return '"' + word + '"';
  std::wstring quoted = L"'";
  for (const wchar_t letter : letters)
    quoted.append(std::wstring_view(L"'‘’‚‛").find(letter) == std::wstring_view::npos ? 1 : 2, letter);
  return utf8_of(quoted + L"'");
}

}  // namespace whorl
