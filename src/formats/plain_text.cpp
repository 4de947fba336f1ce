#include "formats/plain_text.h"

#include <uchardet.h>
#include <utf8.h>

#include <algorithm>
#include <memory>

#include "core/error.h"
#include "formats/files.h"

namespace whorl {
namespace {

std::string from_other_encoding(std::string_view bytes, const std::string& name, std::vector<std::string>* notes,
                                const WantedFile& wanted) {
  const std::unique_ptr<uchardet, decltype(&uchardet_delete)> detector(uchardet_new(), uchardet_delete);
  uchardet_handle_data(detector.get(), bytes.data(), bytes.size());
  uchardet_data_end(detector.get());
  const std::string encoding = uchardet_get_charset(detector.get());

  const auto [text, whole] = to_utf8(bytes, encoding);
  if (!whole) {
    if (encoding.empty() && bytes.find('\0') != std::string_view::npos) refuse_unknown_kind(name, wanted);
    const std::string cause = encoding.empty() ? "is damaged, or mixes encodings" : "cannot be read as " + encoding;
    throw InputError(at_end_of(name, text), "the text " + cause + "; save it as UTF-8");
  }
  const std::string advice = ". If its letters look wrong, save it as UTF-8.";
  if (notes) notes->push_back(name + " is not UTF-8, and was read as " + encoding + advice);
  return text;
}

}  // namespace

std::string plain_text(std::string_view bytes, const std::string& name, std::vector<std::string>* notes,
                       const WantedFile& wanted) {
  refuse_known_kind(bytes, name, wanted);
  std::string text(bytes);
  // Valid UTF-8 skips the detection: uchardet takes "Café" in UTF-8 for Windows-1250.
  if (!utf8::is_valid(text.begin(), text.end())) text = from_other_encoding(text, name, notes, wanted);
  while (text.starts_with("\ufeff")) text.erase(0, 3);
  // DOS ends a file with Ctrl+Z.
  if (text.ends_with('\x1a')) text.pop_back();
  for (std::size_t at = text.find('\r'); at != std::string::npos; at = text.find('\r', at + 1)) {
    if (text[at + 1] != '\n') text[at] = '\n';
  }
  std::erase(text, '\r');
  if (const std::size_t zero = text.find('\0'); zero != std::string::npos) {
    throw InputError(at_end_of(name, text.substr(0, zero)), "there is a zero byte; if this is text, save it as UTF-8");
  }
  return text;
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(text.size(), line.size() + 1));
  return line;
}

}  // namespace whorl
