#pragma once

#include <string>
#include <vector>

#include "core/colour.h"
#include "core/image.h"
#include "render/backend.h"

namespace whorl {

/// A few lines of text on a dark, rounded ground.
struct Card {
  struct Line {
    std::string left;
    /// Set against the right edge.
    std::string right;
    bool heading = false;
    /// A strip of these colours in place of text.
    std::vector<Colour> bar;
    friend bool operator==(const Line&, const Line&) = default;
  };

  std::vector<Line> lines;
  /// 1 suits a picture 720 pixels high.
  float scale = 1;
  /// Its ground is hardly larger than its text.
  bool tight = false;
  friend bool operator==(const Card&, const Card&) = default;
};

/// Premultiplied sRGB. A card that would be wider than `widest` pixels is set smaller.
Image paint(const Card& card, int widest);

/// Writes labels, titles, readouts, legends and captions into the finished picture.
class Captions {
 public:
  explicit Captions(Backend& backend) : backend_(backend) {}
  void draw(const DrawList& list, const Frame& frame, const Strip& tile);

 private:
  struct Painted {
    Card card;
    std::shared_ptr<const Image> image;
  };

  /// `corner` is where in `area` the card goes: 0 to 1 from the top left.
  void place(const Card& card, gl::Rect area, glm::vec2 corner, float opacity);

  const std::shared_ptr<const Image>& painted(const Card& card, int widest);
  void place_labels(const View& view, gl::Rect area, const Frame& frame, float scale);

  Backend& backend_;
  /// The last frame's cards, in the order in which they were placed.
  std::vector<Painted> painted_;
  std::size_t placed_ = 0;
};

}  // namespace whorl
