// The twin of shaders/solids/glass.*.
#include <glm/matrix.hpp>

#include "render/native/twins.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/native/glass_kernels.cpp"
#include <hwy/foreach_target.h>

#include "render/native/room-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::native::HWY_NAMESPACE {

namespace {

/// Filtered linearly, at a place in pixels of the canvas.
HWY_INLINE Light behind_at(const Ball& ball, Floats x, Floats y) {
  const glm::vec2 last = ball.box.high - ball.box.low - 1;
  x = hn::Min(positive(x - splat(static_cast<float>(ball.box.low.x) + 0.5f)), splat(last.x));
  y = hn::Min(positive(y - splat(static_cast<float>(ball.box.low.y) + 0.5f)), splat(last.y));
  const Floats column = hn::Floor(x), row = hn::Floor(y);
  const Ints index = hn::ConvertTo(kInts, row) * splat_int(2 * ball.stride) + hn::ConvertTo(kInts, column);
  const auto texel = [&](int offset) HWY_ATTR {
    const Bits first = hn::GatherIndex(kBits, ball.behind + offset, index);
    const Bits second = hn::GatherIndex(kBits, ball.behind + offset + ball.stride, index);
    const auto half = [](Bits pair, int shift) HWY_ATTR {
      const Ints bits = hn::BitCast(kInts, hn::And(hn::ShiftRightSame(pair, shift), splat_bits(0xffff)));
      return hn::PromoteTo(kFloats, hn::BitCast(kHalves, hn::DemoteTo(kWords, bits)));
    };
    return Light{{half(first, 0), half(first, 16), half(second, 0)}, half(second, 16)};
  };
  const Floats right = x - column, up = y - row, one = splat(1);
  return (texel(0) * (one - right) + texel(1) * right) * (one - up) +
         (texel(2 * ball.stride) * (one - right) + texel(2 * ball.stride + 1) * right) * up;
}

}  // namespace

void copy_behind(const Canvas& canvas, int y, const Ball& ball) {
  const Half* red = canvas.row(y);
  std::uint32_t* copy = ball.behind + std::ptrdiff_t{2} * ball.stride * (y - ball.box.low.y);
  for (int x = 0; red && x < ball.box.high.x - ball.box.low.x; x += kWidth) {
    const auto channel = [&](int index) HWY_ATTR {
      return hn::PromoteTo(kBits,
                           hn::BitCast(kWords, hn::LoadU(kHalves, red + index * canvas.stride() + ball.box.low.x + x)));
    };
    hn::StoreU(hn::Or(channel(0), hn::ShiftLeft<16>(channel(1))), kBits, copy + x);
    hn::StoreU(hn::Or(channel(2), hn::ShiftLeft<16>(channel(3))), kBits, copy + ball.stride + x);
  }
}

// All vectors are as the camera sees them: right, up and towards the viewer, from the ball's centre.
void shade_glass(int y, const Ball& ball, const Brush& brush) {
  const Floats one = splat(1);
  const Floats3 eye = Floats3::all(ball.eye);
  const auto on_canvas = [&](Floats3 point, int row)
                             HWY_ATTR { return along(point, ball.to_canvas[row]) + splat(ball.to_canvas[row].w); };
  cover(ball.box, {}, y, ball.box.low.x, ball.box.high.x, [&](const Fragments& at) HWY_ATTR {
    const Floats3 ray =
        Floats3::all(ball.ray) + Floats3::all(ball.ray_per_x) * at.u + Floats3::all(ball.ray_per_y) * at.v;
    const Floats3 sight = normalised(ray), nearest = eye - sight * dot(eye, sight);
    const Floats miss = length(nearest), share = miss * splat(1 / ball.inner);
    Mask drawn = hn::And(at.inside, hn::And(share > splat(0.56f), miss < splat(ball.reach)));
    if (hn::AllFalse(kFloats, drawn)) return;
    // As fwidth does: from the other pixels of its square of two by two.
    const auto step = [&](glm::vec3 per_pixel, Floats place) HWY_ATTR {
      const Floats toward = splat(1) - splat(2) * (place - splat(2) * hn::Floor(place * splat(0.5f)));
      const Floats3 next = ray + Floats3::all(per_pixel) * toward, swept = cross(eye, next);
      return hn::Abs(hn::Sqrt(dot(swept, swept) / dot(next, next)) - miss);
    };
    const Floats pixel = splat(1e-7f) + step(ball.ray_per_x, columns_from(at.x)) +
                         step(ball.ray_per_y, splat(static_cast<float>(y))) + splat(1e-9f);
    const Floats half_chord = hn::Sqrt(positive(splat(ball.outer * ball.outer) - miss * miss));
    const Floats3 front = nearest - sight * half_chord, normal = front * splat(1 / ball.outer);
    const Floats above_foot = along(front, ball.axis) - splat(ball.foot);
    const Floats cover = saturate((splat(ball.outer) - miss) / pixel + splat(0.5f)) *
                         smoothstep(0.01f, 0.05f, above_foot) * saturate((share - splat(0.56f)) * splat(12));
    drawn = hn::And(drawn, unhidden(brush, at, on_canvas(front, 2) / on_canvas(front, 3)));

    const Floats rim = saturate((share - splat(0.62f)) * splat(1 / 0.38f));
    const Floats wall = saturate((miss - splat(ball.inner)) * splat(1 / (ball.outer - ball.inner)));
    const Floats3 bent = nearest * (one - (splat(0.075f) * cubed(rim) + splat(0.09f) * wall) * cover);
    const Floats per_w = one / on_canvas(bent, 3);
    const Light behind = behind_at(ball, hn::IfThenElseZero(drawn, on_canvas(bent, 0) * per_w),
                                   hn::IfThenElseZero(drawn, on_canvas(bent, 1) * per_w));

    const Floats reflected = fresnel(0.04f, half_chord * splat(1 / ball.outer));
    const auto seam_at = [&](float radius, float width) HWY_ATTR {
      return positive(one - hn::Abs(miss - splat(radius)) / (splat(width) + pixel)) *
             smoothstep(0.05f, 0.4f, above_foot);
    };
    const Floats seam = seam_at(ball.inner, 0.007f);
    const Floats3 mirrored = room(sight - normal * (splat(2) * dot(normal, sight)), splat(4) * pixel, ball.night);
    Light glass{Floats3::all(glm::vec3(0)), one};
    if (ball.ink) {
      const Floats edge = hn::Min(splat(0.8f) * reflected + splat(0.25f) * seam, one);
      glass = behind * (one - edge) + Light{Floats3::all(ball.night * 0.08f), one} * edge;
      const Floats shine = saturate(splat(0.07f) * (mirrored.y - splat(1.5f)));
      glass = glass * (one - shine) + Light{Floats3::all(glm::vec3(3)), one} * shine;
    } else {
      const Floats crescent = positive(along(nearest, {0.80f, -0.25f, 0})) * rim * rim,
                   slant = along(nearest, {0.75f, -0.66f, 0});
      const Floats3 sheen =
          Floats3::all(0.1f + ball.night) *
              (splat(0.07f) * cubed(crescent) + splat(0.03f) * cubed(rim) * rim + splat(0.2f) * wall * wall) +
          Floats3::all(0.35f + ball.night) *
              (seam_at(ball.inner - 0.012f, 0.004f) * (splat(0.03f) + splat(0.3f) * cubed(slant) * slant));
      glass.colour = behind.colour * ((one - splat(0.75f) * wall) * (one - splat(0.5f) * seam)) +
                     mirrored * (splat(0.7f) * reflected) + sheen;
    }
    Half* red = brush.canvas.edit(y) + at.x;
    choose(drawn, behind * (one - cover) + glass * cover, Light::at(red, brush.canvas.stride()))
        .put(red, brush.canvas.stride());
  });
}

}  // namespace whorl::native::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl::native {

HWY_EXPORT(copy_behind);
HWY_EXPORT(shade_glass);

void draw_glass(const ViewFrame& frame, const Brush& brush) {
  const Glass& glass = frame.view.solids.glass.value();
  const Camera& camera = frame.camera;
  const glm::mat4 placement = glass.placement.between_ticks(frame.blend);
  const glm::vec3 centre(placement[3]), away = centre - camera.eye;
  const glm::mat3 from_seen(camera.right(), camera.up(), -camera.forward()), as_seen = glm::transpose(from_seen);
  Ball ball{.eye = as_seen * -away,
            .axis = as_seen * glm::vec3(placement[1]),
            .night = night_of(frame),
            .inner = glass.inner_radius,
            .outer = glass.outer_radius,
            .foot = glass.foot,
            .ink = frame.ink()};

  const float outline = 1.02f * ball.outer / std::sqrt(1 - ball.outer * ball.outer / glm::dot(away, away));
  ball.reach = ball.outer + 0.75f * glm::length(away) / frame.pixels_per_unit();
  const glm::vec3 right = glm::normalize(glm::cross(away, camera.up())), up = glm::normalize(glm::cross(right, away));
  for (const glm::vec3 corner : {right + up, right - up, -right + up, -right - up}) {
    const glm::vec2 pixel = Projected(frame, centre + corner * outline).pixel, middle = Projected(frame, centre).pixel;
    ball.box.include(PixelBox::around((pixel + middle) / 2.0f, glm::abs(pixel - middle) / 2.0f + 1.0f, frame.visible));
  }
  if (ball.box.empty()) return;

  const glm::vec3 half(frame.pixels() / 2.0f, 0.5f);
  const glm::mat4 clip_to_canvas({half.x, 0, 0, 0}, {0, half.y, 0, 0}, {0, 0, half.z, 0},
                                 glm::vec4(half + glm::vec3(frame.viewport.x, frame.viewport.y, 0), 1));
  glm::mat4 to_world(from_seen);
  to_world[3] = {centre, 1};
  const glm::mat4 to_canvas = clip_to_canvas * frame.world_to_clip * to_world;
  ball.to_canvas = glm::transpose(to_canvas);
  // The ray of pixel (x, y) is the direction that the matrix's x, y and w rows map to (x, y, 1).
  const glm::mat3 rays =
      glm::inverse(glm::transpose(glm::mat3(ball.to_canvas[0], ball.to_canvas[1], ball.to_canvas[3])));
  ball.ray_per_x = rays[0];
  ball.ray_per_y = rays[1];
  ball.ray = rays[2];

  const glm::ivec2 size = ball.box.high - ball.box.low;
  ball.stride = static_cast<int>(padded(size.x + 1));
  std::vector<std::uint32_t> behind(std::size_t{2} * ball.stride * (size.y + 1));
  ball.behind = behind.data();
  for_rows(ball.box.low.y, ball.box.high.y, [&](int y) { HWY_DYNAMIC_DISPATCH(copy_behind)(brush.canvas, y, ball); });
  for_rows(ball.box.low.y, ball.box.high.y, [&](int y) { HWY_DYNAMIC_DISPATCH(shade_glass)(y, ball, brush); });
}

}  // namespace whorl::native
#endif
