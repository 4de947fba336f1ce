#pragma once

#include "formats/svg_reader/drawing.h"
#include "formats/svg_reader/scope.h"

namespace whorl::svg_reader {

inline Paint plain_paint(glm::vec4 colour) { return {.stops = {{0, colour}}}; }

/// Works out an element's inherited values, pen and paints. These throw InputError.
class Styles {
 public:
  explicit Styles(const Document& document) : document_(document) {}

  /// <use> can repeat an element any number of times, so every value that is read counts towards a limit on size.
  std::string_view counted(std::string_view value);
  std::string_view inherited(const Scope& scope, std::string_view key, std::string_view otherwise);

  Pen pen_of(const Scope& scope);
  /// `key` is "fill" or "stroke".
  std::optional<Paint> paint_of(const Scope& scope, const std::string& key, const Outline& outline);

 private:
  glm::vec4 colour_of(const Scope& scope, std::string_view given);
  Paint gradient_of(const Scope& scope, const Element& gradient, const Box& object);
  std::vector<Paint::Stop> stops_of(const Element& gradient);

  const Document& document_;
  std::size_t characters_ = 0;
};

}  // namespace whorl::svg_reader
