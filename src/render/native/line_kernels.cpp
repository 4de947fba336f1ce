// The twins of shaders/line.*, capsule.*, ribbon.* and wipe.*.
#include "render/native/twins.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/native/line_kernels.cpp"
#include <hwy/foreach_target.h>

#include "render/native/raster-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::native::HWY_NAMESPACE {

/// In pixels: how far a line's side is blurred each way.
constexpr float kEdge = 0.9f;

void shade_lines(const LineMark* lines, const Band& band, const Brush& shared) {
  // A copy, which no store to the canvas can change, stays in registers.
  const Brush brush = shared;
  for (const std::uint32_t index : band.marks) {
    const LineMark line = lines[index];
    cover(line, band, [&](const Fragments& at) HWY_ATTR {
      const Floats along = at.u * splat(line.half_length + 0.5f), across = at.v * splat(line.half_width + kEdge);
      const Floats ends =
          saturate(along + splat(0.5f + line.half_length)) - saturate(along + splat(0.5f - line.half_length));
      const Floats sides = smoothstep(-kEdge, kEdge, across + splat(line.half_width)) -
                           smoothstep(-kEdge, kEdge, across - splat(line.half_width));
      deposit(brush, at, unhidden(brush, at, splat(line.depth.x) + at.u * splat(line.depth.y)),
              Floats3::all(line.colour), ends * sides, splat(line.alpha.x) + at.u * splat(line.alpha.y));
    });
  }
}

void shade_capsules(const CapsuleMark* capsules, const Band& band, const Brush& brush) {
  for (const std::uint32_t index : band.marks) {
    const CapsuleMark capsule = capsules[index];
    const Floats half_length = splat(capsule.half_length), radius = splat(capsule.half_width);
    cover(capsule, band, [&](const Fragments& at) HWY_ATTR {
      const Floats along = at.u * (half_length + radius + splat(kEdge)), across = at.v * (radius + splat(kEdge));
      const auto profile = [&](Floats ahead) HWY_ATTR {
        const Floats distance = hn::Sqrt(ahead * ahead + across * across);
        return smoothstep(-kEdge, kEdge, distance + radius) - smoothstep(-kEdge, kEdge, distance - radius);
      };
      const Floats nearest = clamp(along, hn::Neg(half_length), half_length);
      const Floats coverage = profile(along - nearest) - (capsule.continues ? profile(along + half_length) : splat(0));
      deposit(brush, at, unhidden(brush, at, splat(capsule.depth.x) + at.u * splat(capsule.depth.y)),
              Floats3::all(capsule.colour), coverage,
              positive(splat(capsule.alpha.x) + nearest * splat(capsule.alpha.y / capsule.half_length)));
    });
  }
}

void shade_ribbons(const RibbonMark* triangles, const Band& band, const Brush& brush) {
  for (const std::uint32_t index : band.marks) {
    const RibbonMark& triangle = triangles[index];
    cover_triangle(triangle, triangle.pixels, band, [&](const Fragments& at, Floats3 edges) HWY_ATTR {
      const Floats3 weights = edges * splat(triangle.per_area);
      const auto varying = [&](const auto& values, int part) HWY_ATTR {
        return dot(weights, Floats3::all(glm::vec3(values[0][part], values[1][part], values[2][part])));
      };
      const Floats offset = varying(triangle.across, 0), radius = varying(triangle.across, 1);
      const Floats per_edge = splat(1) / varying(triangle.across, 2);
      const Floats sides =
          smoothstep(-1, 1, (offset + radius) * per_edge) - smoothstep(-1, 1, (offset - radius) * per_edge);
      deposit(brush, at, at.inside,
              {varying(triangle.light, 0), varying(triangle.light, 1), varying(triangle.light, 2)}, splat(1),
              varying(triangle.light, 3) * sides);
    });
  }
}

// Row by row, since the squares lie side by side, and sequential access is fastest.
void shade_wipes(const WipeMark* wipes, const Band& band, Canvas& canvas) {
  const std::ptrdiff_t stride = canvas.stride();
  for (int y = band.low; y < band.high; ++y) {
    if (!canvas.row(y)) continue;
    Half* red = canvas.edit(y);
    for (const std::uint32_t index : band.marks) {
      const WipeMark wipe = wipes[index];
      if (y < wipe.low.y || y >= wipe.high.y) continue;
      const glm::vec4 fades = wipe.fades;
      cover(wipe, wipe.top_left, y, wipe.low.x, wipe.high.x, [&](const Fragments& at) HWY_ATTR {
        // OpenGL draws the square as two triangles.
        const Floats right = at.u * splat(wipe.per_pixel.x), down = at.v * splat(wipe.per_pixel.y);
        const Floats upper = splat(fades.x) + right * splat(fades.y - fades.x) + down * splat(fades.z - fades.x);
        const Floats bend = positive(right + down - splat(1)) * splat(fades.x - fades.y - fades.z + fades.w);
        const Floats kept = hn::IfThenElse(at.inside, exp(hn::Neg(upper + bend)), splat(1));
        for (Half* values = red + at.x; values < red + Canvas::kChannels * stride; values += stride)
          store(load(values) * kept, values);
      });
    }
  }
}

void recolour_row(const Recolouring& recolouring, int y, Canvas& canvas) {
  constexpr float kSide = Recolouring::kSide;
  const float* colours = &recolouring.colours()[0].r;
  Half* red = canvas.edit(y);
  for (int x = 0; x < canvas.size().width; x += kWidth) {
    const Light laid = Light::at(red + x, canvas.stride());
    const Floats per_alpha = splat(1) / hn::Max(laid.alpha, splat(1e-9f));
    const auto cell = [&](Floats light) HWY_ATTR {
      return hn::Floor(hn::Sqrt(saturate(light * per_alpha)) * splat(kSide - 1) + splat(0.5f));
    };
    const Floats place =
        (cell(laid.colour.z) * splat(kSide) + cell(laid.colour.y)) * splat(kSide) + cell(laid.colour.x);
    const Ints index = hn::ShiftLeft<2>(hn::ConvertTo(kInts, place));
    const auto channel = [&](int c) HWY_ATTR { return hn::GatherIndex(kFloats, colours + c, index); };
    (Light{{channel(0), channel(1), channel(2)}, splat(1)} * laid.alpha).put(red + x, canvas.stride());
  }
}

}  // namespace whorl::native::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl::native {

HWY_EXPORT(shade_lines);
HWY_EXPORT(shade_capsules);
HWY_EXPORT(shade_ribbons);
HWY_EXPORT(shade_wipes);
HWY_EXPORT(recolour_row);

namespace {

/// `alphas` are those of its start and its end.
LineMark line_mark(const ViewFrame& frame, glm::vec3 end, glm::vec3 motion, float grown, float radius_in_pixels,
                   glm::vec3 colour, glm::vec2 alphas) {
  if (!(alphas.y > 0)) return {};
  const Projected from(frame, end - motion), to(frame, end - motion * (1 - grown));
  const float pixels = glm::distance(from.pixel, to.pixel), half_width = radius_in_pixels / to.w;
  if (!(std::min(from.w, to.w) > 0 && pixels > 1e-4f)) return {};
  const glm::vec2 along = (to.pixel - from.pixel) * (1 / pixels);
  return {Footprint((from.pixel + to.pixel) / 2.0f, along * (pixels / 2 + 0.5f),
                    glm::vec2(-along.y, along.x) * (half_width + 0.9f), frame.visible),
          colour,
          glm::vec2(alphas.y + alphas.x, alphas.y - alphas.x) / 2.0f,
          glm::vec2(to.depth + from.depth, to.depth - from.depth) / 2.0f,
          pixels / 2,
          half_width};
}

template <typename Place>
bool draw_line_marks(std::size_t count, const Brush& brush, const Place& place) {
  return draw_marks<LineMark>(count, brush.canvas, place, [&](const LineMark* lines, const Band& band) {
    HWY_DYNAMIC_DISPATCH(shade_lines)(lines, band, brush);
  });
}

/// Just off OpenGL's grid, so that no edge passes through the centres of a row of pixels.
glm::vec2 snapped(glm::vec2 pixel) { return on_subpixel_grid(pixel) + glm::vec2(1, 3) / 2048.0f; }

}  // namespace

void recolour(const Recolouring& recolouring, Canvas& canvas) {
  for_rows(0, canvas.size().height, [&](int y) {
    if (canvas.row(y)) HWY_DYNAMIC_DISPATCH(recolour_row)(recolouring, y, canvas);
  });
}

bool draw_strokes(const ViewFrame& frame, std::span<const Stroke> strokes, glm::vec2 fade, const Brush& brush) {
  const float widest = 0.5f * frame.view.stroke_width * frame.pixels_per_unit();
  return draw_line_marks(strokes.size(), brush, [&](std::size_t i) {
    const Stroke& stroke = strokes[i];
    const glm::vec3 colour =
        stroke.has_colour() ? stroke.colour().linear() : glm::vec3(frame.ramp.colours[stroke.hue_byte()]);
    return line_mark(frame, {stroke.position, 0}, {stroke.motion(), 0}, frame.blend, widest * stroke.width(), colour,
                     stroke.light() * fade);
  });
}

void draw_lines(const ViewFrame& frame, const LayerStyle& style, std::span<const PackedSprite> lines,
                const Brush& brush) {
  const float pixels_per_unit = frame.pixels_per_unit();
  draw_line_marks(lines.size(), brush, [&](std::size_t i) {
    const PackedSprite& line = lines[i];
    const float hue = from_byte(line.hue_byte()) - line.signed_angle() * (1 - frame.blend);
    return line_mark(frame, line.position, line.motion(), line.variant() % 2 == 1 ? frame.blend : 1,
                     line.radius * pixels_per_unit, style.colour.value_or(frame.ramp.colours[to_byte(hue)]),
                     glm::vec2(line.alpha() - line.turn() * (1 - frame.blend)));
  });
}

void draw_capsules(const ViewFrame& frame, const LayerStyle& style, std::span<const PackedSprite> capsules,
                   const Brush& brush) {
  const float pixels_per_unit = frame.pixels_per_unit();
  const auto place = [&](std::size_t i) -> CapsuleMark {
    const PackedSprite& capsule = capsules[i];
    const Projected from(frame, capsule.position - capsule.motion()), to(frame, capsule.position);
    const float pixels = glm::distance(from.pixel, to.pixel), radius = capsule.radius * pixels_per_unit / to.w;
    if (!(std::min(from.w, to.w) > 0 && pixels > 1e-4f)) return {};
    const glm::vec2 along = (to.pixel - from.pixel) / pixels;
    const bool own = (capsule.hue_shade_variant & kCapsuleHasColour) != 0;
    return {{Footprint((from.pixel + to.pixel) / 2.0f, along * (pixels / 2 + radius + 0.9f),
                       glm::vec2(-along.y, along.x) * (radius + 0.9f), frame.visible),
             own ? capsule.colour().linear() : colour_of(frame, style, capsule),
             glm::vec2(capsule.alpha() - capsule.turn() / 2, capsule.turn() / 2),
             glm::vec2(to.depth + from.depth, to.depth - from.depth) / 2.0f, pixels / 2, radius},
            (capsule.hue_shade_variant & kCapsuleIsFirst) == 0};
  };
  draw_marks<CapsuleMark>(capsules.size(), brush.canvas, place, [&](const CapsuleMark* marks, const Band& band) {
    HWY_DYNAMIC_DISPATCH(shade_capsules)(marks, band, brush);
  });
}

void draw_ribbons(const ViewFrame& frame, const LayerStyle& style, std::span<const PackedSprite> points,
                  const Brush& brush) {
  struct Corner {
    glm::vec2 pixel;
    glm::vec3 across;
    glm::vec4 light;
  };
  const float pixels_per_unit = frame.pixels_per_unit();
  const auto sides_of = [&](const PackedSprite& point) {
    const float radius = point.radius * pixels_per_unit, edge = 0.9f + point.shade() * radius;
    const glm::vec2 middle = Projected(frame, place_of(frame, point)).pixel;
    const glm::vec2 aside = glm::vec2(std::sin(point.angle()), std::cos(point.angle())) * (radius + edge);
    const glm::vec4 light(colour_of(frame, style, point), point.alpha());
    return std::array<Corner, 2>{{{on_subpixel_grid(middle + aside), {-radius - edge, radius, edge}, light},
                                  {on_subpixel_grid(middle - aside), {radius + edge, radius, edge}, light}}};
  };
  const auto triangle = [&](const Corner& a, const Corner& b, const Corner& c) -> RibbonMark {
    const glm::dvec2 to_b = b.pixel - a.pixel, to_c = c.pixel - a.pixel;
    const bool anticlockwise = to_b.x * to_c.y > to_b.y * to_c.x;
    const Corner &second = anticlockwise ? b : c, &third = anticlockwise ? c : b;
    const std::array pixels{glm::vec3(a.pixel, 1), glm::vec3(second.pixel, 1), glm::vec3(third.pixel, 1)};
    return {Triangle(pixels, frame.visible),
            pixels,
            {a.across, second.across, third.across},
            {a.light, second.light, third.light}};
  };
  // The triangles come in order, two to a point, so each point's corners are worked out once.
  std::array<Corner, 2> here{}, next = sides_of(points.front());
  draw_marks<RibbonMark>(
      2 * (points.size() - 1), brush.canvas,
      [&](std::size_t i) -> RibbonMark {
        if (i % 2 == 0) here = std::exchange(next, sides_of(points[i / 2 + 1]));
        if (points[i / 2].variant() != 1) return {};
        return i % 2 == 0 ? triangle(here[0], next[0], here[1]) : triangle(next[1], here[1], next[0]);
      },
      [&](const RibbonMark* marks, const Band& band) {
        HWY_DYNAMIC_DISPATCH(shade_ribbons)
        (marks, band, brush);
      });
}

bool wipe(const ViewFrame& frame, Canvas& canvas) {
  return draw_marks<WipeMark>(
      frame.view.wipes.size(), canvas,
      [&](std::size_t i) -> WipeMark {
        const Wipe& square = frame.view.wipes[i];
        const glm::vec2 first = snapped(Projected(frame, {square.top_left, 0}).pixel);
        const glm::vec2 last = snapped(Projected(frame, {square.top_left + frame.view.wipe_side, 0}).pixel);
        return {PixelBox::around((first + last) / 2.0f, glm::abs(last - first) / 2.0f, frame.visible), first,
                1.0f / (last - first),
                frame.blend * glm::vec4(from_half(square.top), from_half(square.top >> 16), from_half(square.bottom),
                                        from_half(square.bottom >> 16))};
      },
      [&](const WipeMark* marks, const Band& band) {
        HWY_DYNAMIC_DISPATCH(shade_wipes)
        (marks, band, canvas);
      });
}

}  // namespace whorl::native
#endif
