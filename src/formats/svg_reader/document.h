#pragma once

#include <deque>
#include <map>
#include <string>
#include <string_view>
#include <vector>

// An SVG is read in three steps. document.h reads its XML and its style sheets, drawing.h turns those into outlines and
// paints, and painter.cpp fills them. No step opens a file, and each refuses what it could not draw as it was meant.
namespace whorl::svg_reader {

/// How deep elements may nest, counting those that <use>, clip paths and masks bring in.
inline constexpr int kDeepestNesting = 100;
inline constexpr std::size_t kMostElements = 100'000;

struct Element {
  std::string name;
  int line = 0;
  /// Its attributes, overruled by the style sheets and then by its own style.
  std::map<std::string, std::string, std::less<>> values;
  /// For a <style>, its content. For other elements, the first words anywhere within.
  std::string text;
  Element* parent = nullptr;
  std::vector<const Element*> children;

  [[nodiscard]] std::string_view value(std::string_view key, std::string_view otherwise = {}) const {
    const auto found = values.find(key);
    return found == values.end() ? otherwise : found->second;
  }
};

/// Its errors, and those of the later steps, leave the file's name for the caller to add.
class Document {
 public:
  /// Throws InputError.
  explicit Document(std::string_view bytes);
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;

  [[nodiscard]] const Element& root() const { return elements_.front(); }
  /// The element that "#id" or "url(#id)" names, or null. Throws InputError for a link to another file.
  [[nodiscard]] const Element* linked(std::string_view link) const;

 private:
  std::deque<Element> elements_;
  std::map<std::string_view, const Element*> by_id_;
};

/// These throw InputError, with the advice to save a PNG. `feature` is like "a filter".
[[noreturn]] void refuse_feature(const std::string& feature);
[[noreturn]] void refuse_as_too_detailed();

}  // namespace whorl::svg_reader
