#include "formats/plain_text.h"

#include <algorithm>

#include "core/error.h"
#include "core/text.h"
#include "formats/files.h"

namespace whorl {
namespace {

void append_utf8(std::string& text, char32_t code) {
  constexpr unsigned kLeads[] = {0, 0xc0, 0xe0, 0xf0};
  const int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
  text += static_cast<char>(kLeads[more] | code >> (6 * more));
  for (int i = more - 1; i >= 0; --i) text += static_cast<char>(0x80 | (code >> (6 * i) & 0x3f));
}

std::string from_utf16(std::string_view bytes, bool big_endian) {
  const auto unit = [&](std::size_t at) -> char32_t {
    return static_cast<unsigned char>(bytes[at + (big_endian ? 0 : 1)]) << 8 |
           static_cast<unsigned char>(bytes[at + (big_endian ? 1 : 0)]);
  };
  std::string text;
  for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
    char32_t code = unit(at);
    if ((code & 0xfc00) == 0xd800 && at + 3 < bytes.size() && (unit(at + 2) & 0xfc00) == 0xdc00) {
      at += 2;
      code = 0x10000 + ((code & 0x3ff) << 10 | (unit(at) & 0x3ff));
    }
    append_utf8(text, code >= 0xd800 && code < 0xe000 ? U'\ufffd' : code);
  }
  return text;
}

std::string from_windows_1252(std::string_view bytes) {
  // The codes from 0x80 on, where it differs from Latin-1.
  constexpr std::u32string_view kExtras = U"€\ufffd‚ƒ„…†‡ˆ‰Š‹Œ\ufffdŽ\ufffd\ufffd‘’“”•–—˜™š›œ\ufffdžŸ";
  static_assert(kExtras.size() == 32);
  std::string text;
  for (const char byte : bytes) {
    const auto code = static_cast<unsigned char>(byte);
    append_utf8(text, code >= 0x80 && code < 0xa0 ? kExtras[code - 0x80] : code);
  }
  return text;
}

bool is_utf8(std::string_view text) {
  // Line by line, and only past ASCII: a field file can be a gigabyte long.
  while (!text.empty()) {
    const std::string_view line = take_line(text);
    const bool ascii = std::all_of(line.begin(), line.end(), [](char byte) { return (byte & 0x80) == 0; });
    if (!ascii && !decode_utf8(line)) return false;
  }
  return true;
}

std::string as_utf8(std::string_view bytes) {
  // With no byte order mark, UTF-16 shows in the zero half of its first two characters.
  const auto zero_at = [&](std::size_t at) { return bytes.size() >= 4 && bytes[at] == 0 && bytes[at + 2] == 0; };
  if (bytes.starts_with("\xff\xfe") || zero_at(1)) return from_utf16(bytes, false);
  if (bytes.starts_with("\xfe\xff") || zero_at(0)) return from_utf16(bytes, true);
  return is_utf8(bytes) ? std::string(bytes) : from_windows_1252(bytes);
}

}  // namespace

std::string plain_text(std::string_view bytes, const std::string& name) {
  if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\xd0\xcf\x11\xe0")) {
    throw InputError(name, "it is a workbook or an archive, not text; save it as CSV or plain text, or unpack it");
  }
  if (bytes.starts_with("\x1f\x8b")) throw InputError(name, "it is compressed with gzip; unpack it first");
  std::string text = as_utf8(bytes);
  while (text.starts_with("\xef\xbb\xbf")) text.erase(0, 3);
  // DOS ends a file with Ctrl+Z.
  if (text.ends_with('\x1a')) text.pop_back();

  std::size_t length = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '\r' && text[at + 1] == '\n') continue;
    text[length++] = text[at] == '\r' ? '\n' : text[at];
  }
  text.resize(length);
  if (const std::size_t zero = text.find('\0'); zero != std::string::npos) {
    const auto line = 1 + std::count(text.begin(), text.begin() + static_cast<std::ptrdiff_t>(zero), '\n');
    throw InputError(at_line(name, line), "there is a zero byte, so this is not a text file");
  }
  return text;
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(text.size(), line.size() + 1));
  return line;
}

}  // namespace whorl
