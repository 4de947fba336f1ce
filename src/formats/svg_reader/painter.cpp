// SDL_image, which holds Nano SVG, fills and strokes the outlines. It knows no <use>, clip or mask, silently skips what
// it does not know, and has no limits. So it never sees the user's file: it gets one checked outline at a time.
#include <SDL_image.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <memory>
#include <numeric>

#include "core/error.h"
#include "core/text.h"
#include "formats/photo.h"
#include "formats/svg_reader/drawing.h"

namespace whorl {
namespace svg_reader {
namespace {

/// In pixels, for a drawing whose longer side is kSvgSide.
constexpr double kFarthestPixel = 1e6, kLongestPiece = 24, kFlatEnough = 0.04;

using Surface = std::unique_ptr<SDL_Surface, decltype(&SDL_FreeSurface)>;

Surface rasterised(glm::ivec2 size, const std::string& element) {
  const std::string svg = fmt::format(R"(<svg width="{}" height="{}">{}</svg>)", size.x, size.y, element);
  SDL_RWops* stream = SDL_RWFromConstMem(svg.data(), static_cast<int>(svg.size()));
  Surface surface(stream != nullptr ? IMG_LoadSVG_RW(stream) : nullptr, SDL_FreeSurface);
  if (stream != nullptr) SDL_RWclose(stream);
  if (!surface || surface->w < size.x || surface->h < size.y)
    throw std::runtime_error(std::string("SDL_image could not draw an SVG: ") + SDL_GetError());
  return surface;
}

const std::uint8_t* pixel_of(const Surface& surface, int x, int y) {
  return static_cast<const std::uint8_t*>(surface->pixels) + std::ptrdiff_t{y} * surface->pitch + std::ptrdiff_t{4} * x;
}

/// Lays a colour, from 0 to 1 and with straight alpha, over a pixel.
void lay_over(std::uint8_t* pixel, glm::vec4 colour) {
  const float behind = static_cast<float>(pixel[3]) / 255 * (1 - colour.a), alpha = colour.a + behind;
  if (!(alpha > 0)) return;
  const glm::vec3 mixed =
      (glm::vec3(colour) * (255 * colour.a) + glm::vec3(pixel[0], pixel[1], pixel[2]) * behind) / alpha;
  const glm::u8vec4 levels(glm::vec4(mixed, 255 * alpha) + 0.5f);
  std::copy_n(&levels[0], 4, pixel);
}

/// Some of the picture's pixels.
struct Sheet {
  Box box;
  Image image;

  explicit Sheet(const Box& pixels)
      : box(pixels), image({static_cast<int>(box.size().x), static_cast<int>(box.size().y)}) {}
  std::uint8_t* pixel(glm::ivec2 at) {
    return image.pixel(at.x - static_cast<int>(box.low.x), at.y - static_cast<int>(box.low.y));
  }
};

template <typename Visit>
void for_pixels(const Box& box, const Visit& visit) {
  const glm::ivec2 low(box.low), high(box.high);
  for (int y = low.y; y < high.y; ++y) {
    for (int x = low.x; x < high.x; ++x) visit(glm::ivec2(x, y));
  }
}

/// Cuts a curve into straight pieces. They are short where they show, as Nano SVG drifts along a long edge.
void flatten(const Curve& curve, const Box& shown, std::vector<Point>& points) {
  const auto& [a, b, c, d] = curve;
  const Box hull{glm::min(glm::min(a, b), glm::min(c, d)), glm::max(glm::max(a, b), glm::max(c, d))};
  const double bend = std::max(glm::length(a - 2.0 * b + c), glm::length(b - 2.0 * c + d));
  if (hull.grown(1).within(shown).empty() || (bend < kFlatEnough && glm::distance(a, d) < kLongestPiece)) {
    if (glm::distance(points.back(), d) > kFlatEnough) points.push_back(d);
    return;
  }
  const Point ab = (a + b) / 2.0, bc = (b + c) / 2.0, cd = (c + d) / 2.0, middle = (ab + 2.0 * bc + cd) / 4.0;
  flatten({a, ab, (ab + bc) / 2.0, middle}, shown, points);
  flatten({middle, (bc + cd) / 2.0, cd, d}, shown, points);
}

/// It goes over a drawing twice. The first time it only counts the work, so that too much is refused before any is
/// done.
class Painter {
 public:
  Painter(const Box& frame, Point size)
      : to_pixels_(placing(Point(0), size / frame.size()) * placing(-frame.low)),
        to_page_(placing(frame.low, frame.size() / size)),
        scale_(std::max(size.x, size.y) / std::max(frame.size().x, frame.size().y)),
        whole_{Point(0), size} {}

  Image paint(const Part& whole) {
    count(whole, whole_, 0);
    Sheet sheet(whole_);
    paint(whole, sheet);
    return std::move(sheet.image);
  }

 private:
  static bool needs_sheet(const Part& part) { return part.opacity < 1 || !part.masks.empty(); }

  [[nodiscard]] Box pixels_of(const Part& part, const Box& shown) const {
    if (part.bounds.empty()) return {};
    return Box{glm::floor(moved(to_pixels_, part.bounds.low)), glm::ceil(moved(to_pixels_, part.bounds.high))}.within(
        shown);
  }

  /// The unit is about the time of one pixel.
  void spend(double work) {
    constexpr double kMostWork = 3e8;
    if (!((work_ += work) <= kMostWork)) refuse_as_too_detailed();
  }

  void count(const Part& part, const Box& shown, double held_pixels) {
    constexpr double kMostHeldPixels = 16.0 * kSvgSide * kSvgSide;
    const Box box = pixels_of(part, shown);
    if (box.empty()) return;
    const double pixels = box.size().x * box.size().y;
    if (needs_sheet(part)) {
      spend(pixels * static_cast<double>(1 + part.masks.size()));
      if ((held_pixels += 2 * pixels) > kMostHeldPixels) refuse_as_too_detailed();
    }
    if (part.mark) count(*part.mark, box);
    for (const Part& inner : part.parts) count(inner, box, held_pixels);
    for (const Part& mask : part.masks) count(mask, box, held_pixels);
  }

  /// Nano SVG's time for a row can grow as the square of the edges that cross it.
  void count(const Mark& mark, const Box& box) {
    constexpr double kWorkOfAMark = 2000, kWorkOfAPiece = 300, kWorkOfTwoEdges = 0.2;
    spend(kWorkOfAMark + box.size().x * box.size().y * (mark.paint.stops.size() > 1 ? 2 : 1));
    const std::optional<Pen>& pen = mark.pen;
    const double reach = pen ? pen->width * scale_ / 2 : 0;
    if (pen && pen->squash > 0.03 && pen->squash * reach > 1) {
      throw InputError("",
                       "it has a stroke that is stretched more one way than the other; convert its strokes to "
                       "outlines, or export it as a PNG");
    }
    const double dashes_a_pixel =
        pen && !pen->dashes.empty()
            ? static_cast<double>(pen->dashes.size()) / (scale_ * std::reduce(pen->dashes.begin(), pen->dashes.end()))
            : 0;
    // Round ends and joins are drawn with more points the wider they are.
    const double work_of_a_piece = kWorkOfAPiece * (1 + std::sqrt(reach) / 4);
    std::vector<double> changes(static_cast<std::size_t>(box.size().y) + 2);
    const auto row = [&](double y) { return static_cast<std::size_t>(std::clamp(y - box.low.y, 0.0, box.size().y)); };
    for (const Contour& contour : mark.outline) {
      const std::vector<Point> points = points_of(contour, box.grown(reach));
      for (std::size_t i = 0; i < points.size(); ++i) {
        const Point from = points[i], to = points[(i + 1) % points.size()];
        const double pieces = 1 + dashes_a_pixel * glm::distance(from, to);
        spend(work_of_a_piece * pieces);
        changes[row(std::min(from.y, to.y) - reach)] += pieces;
        changes[row(std::max(from.y, to.y) + reach + 1)] -= pieces;
      }
    }
    double edges = 0;
    for (const double change : changes) {
      edges += change;
      spend(kWorkOfTwoEdges * edges * edges);
    }
  }

  [[nodiscard]] std::vector<Point> points_of(const Contour& contour, const Box& shown) const {
    constexpr std::size_t kMostPoints = 1'000'000;
    std::vector<Point> points;
    for (Curve curve : contour.curves) {
      for (Point& point : curve) {
        point = moved(to_pixels_, point);
        if (!(glm::length(point) < kFarthestPixel)) refuse_feature("a shape that reaches far beyond its page");
      }
      if (points.empty()) points.push_back(curve[0]);
      flatten(curve, shown, points);
      if (points.size() > kMostPoints) refuse_as_too_detailed();
    }
    // A line of no length still has its round or square ends.
    if (points.size() == 1) points.push_back(points[0] + Point(0.1, 0));
    return points;
  }

  [[nodiscard]] std::string path_of(const Mark& mark, const Box& box) const {
    std::string path = "<path ";
    const auto out = std::back_inserter(path);
    const auto pixels = [&](double length) { return std::clamp(length * scale_, -kFarthestPixel, kFarthestPixel); };
    if (const std::optional<Pen>& pen = mark.pen) {
      fmt::format_to(out,
                     R"(fill="none" stroke="#000" stroke-width="{:.3f}" stroke-linecap="{}" stroke-linejoin="{}" )"
                     R"(stroke-miterlimit="{:.3f}" stroke-dashoffset="{:.3f}" stroke-dasharray="{})",
                     pixels(pen->width), pen->cap, pen->join, pen->miter_limit, pixels(pen->dash_offset),
                     pen->dashes.empty() ? "none" : "");
      for (const double dash : pen->dashes) fmt::format_to(out, "{:.3f} ", std::max(pixels(dash), 0.1));
    } else {
      path += mark.even_odd ? R"(fill-rule="evenodd)" : R"(fill-rule="nonzero)";
    }
    path += R"(" d=")";
    for (const Contour& contour : mark.outline) {
      const std::vector<Point> points = points_of(contour, box.grown(mark.pen ? pixels(mark.pen->width) / 2 : 0));
      path += 'M';
      for (const Point point : points) fmt::format_to(out, "{:.3f} {:.3f} ", point.x - box.low.x, point.y - box.low.y);
      if (contour.closed && points.size() > 2) path += 'Z';
    }
    return path + R"("/>)";
  }

  void paint(const Part& part, Sheet& sheet) const {
    const Box box = pixels_of(part, sheet.box);
    if (box.empty()) return;
    if (!needs_sheet(part)) return paint_content(part, box, sheet);
    Sheet own(box);
    paint_content(part, box, own);
    for (const Part& mask : part.masks) {
      Sheet cover(box);
      paint(mask, cover);
      for_pixels(box, [&](glm::ivec2 at) {
        const std::uint8_t* over = cover.pixel(at);
        const int lightness = mask.masks_by_lightness ? (54 * over[0] + 183 * over[1] + 19 * over[2]) >> 8 : 255;
        std::uint8_t& alpha = own.pixel(at)[3];
        alpha = static_cast<std::uint8_t>((alpha * over[3] * lightness + 255 * 127) / (255 * 255));
      });
    }
    for_pixels(box, [&](glm::ivec2 at) {
      const std::uint8_t* pixel = own.pixel(at);
      if (pixel[3] == 0) return;
      lay_over(sheet.pixel(at),
               glm::vec4(pixel[0], pixel[1], pixel[2], pixel[3]) * glm::vec4(1, 1, 1, part.opacity) / 255.0f);
    });
  }

  void paint_content(const Part& part, const Box& box, Sheet& sheet) const {
    for (const Part& inner : part.parts) paint(inner, sheet);
    if (!part.mark) return;
    const Mark& mark = *part.mark;
    const Surface coverage = rasterised(box.size(), path_of(mark, box));
    const glm::ivec2 corner(box.low);
    for_pixels(box, [&](glm::ivec2 at) {
      const std::uint8_t covered = pixel_of(coverage, at.x - corner.x, at.y - corner.y)[3];
      if (covered == 0) return;
      const glm::vec4 colour = mark.paint.at(moved(to_page_, Point(at) + 0.5));
      lay_over(sheet.pixel(at), colour * glm::vec4(1, 1, 1, static_cast<float>(covered) / 255));
    });
  }

  Transform to_pixels_, to_page_;
  double scale_;
  Box whole_;
  double work_ = 0;
};

/// Crops the page to the drawing, so that a small logo gets all the pixels. A clear margin keeps a solid logo from
/// being taken for a background.
Box frame_around(const Box& ink, const Box& page) {
  const Box padded = ink.empty() ? ink : ink.grown(0.002 * std::max(ink.size().x, ink.size().y));
  const Box frame = page.empty() ? padded : padded.within(page);
  const double longest = std::max(frame.size().x, frame.size().y);
  if (frame.empty() || !(longest > 1e-9 && longest < 1e15)) throw InputError("", "there is nothing on this SVG's page");
  return frame;
}

Point size_of(const Box& frame) {
  return glm::max(glm::round(frame.size() * (kSvgSide / std::max(frame.size().x, frame.size().y))), 1.0);
}

Image picture_of(const Drawing& drawing) {
  const Box frame = frame_around(drawing.whole.bounds, drawing.page);
  const Point size = size_of(frame);
  Image picture = Painter(frame, size).paint(drawing.whole);
  // The bounds allow for the sharpest corners and the widest masks. If much of them stays empty, it is drawn again.
  Box ink;
  for_pixels({Point(0), size}, [&](glm::ivec2 at) {
    if (picture.alpha(at.x, at.y) > 0) ink = ink.joined({at, at + 1});
  });
  if (ink.empty() || std::max(ink.size().x, ink.size().y) > 0.9 * kSvgSide) return picture;
  const Point pixel = frame.size() / size;
  const Box closer = frame_around({frame.low + ink.low * pixel, frame.low + ink.high * pixel}, drawing.page);
  return Painter(closer, size_of(closer)).paint(drawing.whole);
}

}  // namespace

}  // namespace svg_reader

bool is_svg(std::string_view bytes) {
  // Without its zeros and its byte order mark, UTF-16 reads as ASCII.
  std::string start(bytes.substr(0, 1 << 16));
  std::erase_if(start, [](char c) { return c == 0 || static_cast<unsigned char>(c) >= 0x80; });
  const std::size_t root = std::min({start.find("<svg"), start.find(":svg"), start.find("<!DOCTYPE svg")});
  return trimmed(start).starts_with('<') && root < lower_case(start).find("<html");
}

Image decode_svg(std::string_view bytes, const std::string& name) {
  try {
    if (bytes.size() > kMaxSvgBytes)
      throw InputError("", fmt::format("the limit for an SVG is {} MiB; export it as a PNG", kMaxSvgBytes >> 20));
    return svg_reader::picture_of(svg_reader::drawing_of(svg_reader::Document(bytes)));
  } catch (const InputError& error) {
    throw error.at(name);
  }
}

}  // namespace whorl
