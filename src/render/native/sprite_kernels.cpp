// The twins of shaders/sprite.*, for the shapes that come in thousands: glow, sparkle, flake and bubble.
#include "render/native/twins.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/native/sprite_kernels.cpp"
#include <hwy/foreach_target.h>

#include "render/native/raster-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::native::HWY_NAMESPACE {

namespace {

/// shade(x, y) is given v_local, and returns the colour, not yet premultiplied, and the coverage.
template <typename Shade>
HWY_INLINE void shade_sprite(const SpriteMark& sprite, const Band& band, const Brush& brush, const Shade& shade) {
  cover_ellipse(sprite, band, [&](const Fragments& at) HWY_ATTR {
    const Mask drawn = unhidden(brush, at, splat(sprite.depth));
    const Floats reach = splat(1 + sprite.pixel);
    const Light light = shade(hn::IfThenElseZero(drawn, at.u * reach), hn::IfThenElseZero(drawn, at.v * reach));
    deposit(brush, at, drawn, light.colour, light.alpha, splat(sprite.alpha));
  });
}

void shade_dot(const SpriteMark& sprite, const Band& band, const Brush& brush) {
  shade_sprite(sprite, band, brush, [&](Floats x, Floats y) HWY_ATTR {
    return Light{Floats3::all(sprite.colour),
                 smoothstep(-sprite.pixel, sprite.pixel, splat(1) - hn::Sqrt(x * x + y * y))};
  });
}

void shade_glow(const SpriteMark& sprite, const Band& band, const Brush& brush) {
  shade_sprite(sprite, band, brush, [&](Floats x, Floats y) HWY_ATTR {
    const Floats inside = positive(splat(1) - (x * x + y * y));
    return Light{Floats3::all(sprite.colour), inside * inside};
  });
}

void shade_sparkle(const SpriteMark& sprite, const Band& band, const Brush& brush) {
  const float core = 0.012f + 0.3f * sprite.pixel * sprite.pixel;
  const glm::vec3 white(std::max({sprite.colour.r, sprite.colour.g, sprite.colour.b}));
  shade_sprite(sprite, band, brush, [&](Floats x, Floats y) HWY_ATTR {
    const Floats squared = x * x + y * y, inside = positive(splat(1) - squared);
    const Floats across = hn::Abs(x * splat(sprite.turn.x) - y * splat(sprite.turn.y));
    const Floats down = hn::Abs(x * splat(sprite.turn.y) + y * splat(sprite.turn.x));
    const Floats rays = positive(splat(1) - hn::Min(across, down) * splat(1 / (0.04f + sprite.pixel))) *
                        positive(splat(1) - hn::Max(across, down));
    const Floats heat = splat(core) / (splat(core) + squared);
    return Light{mix(Floats3::all(sprite.colour), Floats3::all(white), splat(0.5f) * heat * heat),
                 splat(0.012f / core) * heat * inside * inside + splat(sprite.shade) * rays * rays};
  });
}

void shade_flake(const SpriteMark& sprite, const Band& band, const Brush& brush, float glint_strength) {
  const float facing = std::cos(kTau * sprite.shade), glint = std::max(10 * facing - 9, 0.0f);
  const glm::vec3 colour = sprite.colour * (1.15f + glint_strength * glint * glint) +
                           glm::vec3(1, 0.55f, 0.2f) * (static_cast<float>(sprite.variant & 255) / 128);
  const float fork = 0.3f + 0.3f * from_byte(sprite.variant >> 8), small = glm::smoothstep(0.18f, 0.4f, sprite.pixel);
  shade_sprite(sprite, band, brush, [&](Floats x, Floats y) HWY_ATTR {
    x = hn::Abs(x) * splat(1 / (0.4f + 0.6f * std::abs(facing)));
    y = hn::Abs(y);
    const Floats squared = x * x + y * y, speck = positive(splat(1) - squared);
    if (small == 1) return Light{Floats3::all(colour), speck * speck};
    for (const glm::vec2 mirror : {glm::vec2(-0.8660254f, 0.5f), glm::vec2(-0.5f, 0.8660254f)}) {
      const Floats past = splat(2) * positive(x * splat(mirror.x) + y * splat(mirror.y));
      x = x - past * splat(mirror.x);
      y = y - past * splat(mirror.y);
    }
    y = hn::Abs(y);
    const Floats arm = y - splat(0.11f) * (splat(1.15f) - x);
    const Floats twig =
        hn::Max(hn::Abs(splat(0.5f) * y - splat(0.866f) * (x - splat(fork))) - splat(0.05f), y - splat(0.27f));
    const Floats outside = hn::Max(hn::Min(hn::Min(arm, twig), x - splat(0.2f)), hn::Sqrt(squared) - splat(1));
    const Floats crystal = saturate(splat(0.5f) - outside * splat(1 / (1.3f * sprite.pixel)));
    return Light{Floats3::all(colour), lerp(crystal, speck * speck, splat(small))};
  });
}

void shade_bubble(const SpriteMark& sprite, const Band& band, const Brush& brush, bool ink, const Ramp& ramp) {
  const Floats one = splat(1);
  const glm::vec2 turn = sprite.turn, light(-0.6f * turn.x - 0.8f * turn.y, 0.6f * turn.y - 0.8f * turn.x);
  shade_sprite(sprite, band, brush, [&](Floats x, Floats y) HWY_ATTR {
    const Floats squared = x * x + y * y, distance = hn::Sqrt(squared);
    const Floats covered = smoothstep(-sprite.pixel, sprite.pixel, one - distance);
    const Floats facing = hn::Sqrt(positive(one - squared)), grazing = one - facing;
    const Floats fresnel = grazing * grazing * (splat(0.25f) + splat(0.75f) * grazing);
    if (ink) return Light{Floats3::all(sprite.colour), (splat(0.07f) + splat(1.3f) * fresnel) * covered};

    const Floats film =
        splat(static_cast<float>(sprite.variant & 255) / 40) + splat(4) * facing + (splat(2.2f) + splat(1.5f) * x) * y;
    const Floats3 tint = palette_at(ramp, splat(sprite.hue) + splat(0.24f) * sin(film));
    const Floats toward_light = x * splat(light.x) + y * splat(light.y),
                 aside = y * splat(light.x) - x * splat(light.y);
    const Floats ahead = (toward_light - splat(0.62f) + splat(0.8f) * aside * aside) * splat(10);
    const Floats glint =
        one - smoothstep(0.3f, 1, hn::Sqrt(ahead * ahead + aside * aside * splat(1 / (0.24f * 0.24f))));
    const Floats gathered = smoothstep(0.45f, 0.85f, hn::Neg(toward_light)) * (one - smoothstep(0.8f, 0.97f, distance));
    const Floats3 colour =
        tint * (splat(0.025f) + fresnel * (splat(1.1f) + splat(1.3f) * toward_light * toward_light)) +
        Floats3::all(2.2f * glm::mix(sprite.colour, glm::vec3(1), 0.75f)) * glint +
        Floats3::all(0.45f * sprite.colour) * gathered;
    const Floats opacity = splat(0.35f) + splat(0.5f) * fresnel;
    return Light{colour * (one / opacity), opacity * covered};
  });
}

}  // namespace

void shade_sprites(const SpriteMark* sprites, const Band& band, const Brush& brush, const LayerStyle& style,
                   const Ramp& ramp) {
  const bool flakes = style.shape == "flake", glows = style.shape == "glow", bubbles = style.shape == "bubble",
             dots = style.shape == "dot";
  for (const std::uint32_t index : band.marks) {
    if (flakes) {
      shade_flake(sprites[index], band, brush, style.constants.x);
    } else if (glows) {
      shade_glow(sprites[index], band, brush);
    } else if (dots) {
      shade_dot(sprites[index], band, brush);
    } else if (bubbles) {
      shade_bubble(sprites[index], band, brush, style.constants.x > 0.5f, ramp);
    } else {
      shade_sparkle(sprites[index], band, brush);
    }
  }
}

}  // namespace whorl::native::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl::native {

HWY_EXPORT(shade_sprites);

bool has_twin(std::string_view sprite_shape) {
  return sprite_shape == "glow" || sprite_shape == "sparkle" || sprite_shape == "flake" || sprite_shape == "bubble" ||
         sprite_shape == "dot";
}

void draw_sprites(const ViewFrame& frame, const LayerStyle& style, std::span<const PackedSprite> sprites,
                  const Brush& brush) {
  const float pixels_per_unit = frame.pixels_per_unit();
  const auto place = [&](std::size_t i) -> SpriteMark {
    const PackedSprite& sprite = sprites[i];
    const Projected centre(frame, place_of(frame, sprite));
    const float radius = sprite.radius * pixels_per_unit / centre.w, drawn = std::max(radius, kSmallestRadius);
    const float alpha = sprite.alpha() * (radius * radius) / (drawn * drawn);
    if (!(centre.w > 0 && alpha > 0)) return {};
    const float angle = sprite.angle() - sprite.turn() * (1 - frame.blend);
    const glm::vec2 turn(std::cos(angle), std::sin(angle));
    return {Footprint(centre.pixel, glm::vec2(turn.x, -turn.y) * (drawn + 1), glm::vec2(-turn.y, -turn.x) * (drawn + 1),
                      frame.visible),
            colour_of(frame, style, sprite),
            turn,
            alpha,
            centre.depth,
            from_byte(sprite.hue_byte()),
            sprite.shade(),
            1 / drawn,
            sprite.variant()};
  };
  draw_marks<SpriteMark>(sprites.size(), brush.canvas, place, [&](const SpriteMark* marks, const Band& band) {
    HWY_DYNAMIC_DISPATCH(shade_sprites)(marks, band, brush, style, frame.ramp);
  });
}

PixelBox box_of(const ViewFrame& frame, std::span<const PackedSprite> sprites) {
  const float pixels_per_unit = frame.pixels_per_unit();
  PixelBox box;
  for (const PackedSprite& sprite : sprites) {
    const Projected centre(frame, place_of(frame, sprite));
    const float drawn = std::max(sprite.radius * pixels_per_unit / centre.w, kSmallestRadius);
    box.include(PixelBox::around(centre.pixel, glm::vec2(1.42f * (drawn + 2)), frame.visible));
  }
  return box;
}

}  // namespace whorl::native
#endif
