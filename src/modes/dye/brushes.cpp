#include "modes/dye/brushes.h"

#include <algorithm>
#include <cmath>

#include "core/portable_math.h"
#include "core/random.h"

namespace whorl::dye {
namespace {

/// A press that travels less than this is a click.
constexpr float kClickTravel = 6;
constexpr std::int32_t kBloomTicks = 24;
constexpr int kNozzles = 23;

glm::vec2 toward(float angle) { return {portable::cos(angle), portable::sin(angle)}; }

/// Up the palette and down again, so that the hue never jumps.
float along_palette(float turns) { return 0.06f + 1.72f * std::abs(turns - std::floor(turns + 0.5f)); }

void add_rake(const SourceParams& source, glm::vec2 stage, Marks& marks) {
  for (int i = 0; i < kNozzles; ++i) {
    const float share = (static_cast<float>(i) + 0.5f) / kNozzles;
    const glm::vec2 nozzle(0, stage.y * (0.2f + 0.6f * share));
    marks.add(
        {{.from = nozzle, .to = nozzle + glm::vec2(24, 0), .radius = source.size, .dye = {source.density, share}}});
  }
}

}  // namespace

Marks Brushes::step(const Params& params, glm::vec2 stage, const Pointers& pointers, const Groove& groove, int ticks) {
  Marks marks;
  const SourceParams& source = params.source;
  if (source.kind == Source::kStrokes || source.kind == Source::kDrops || source.kind == Source::kRings) {
    // While there is music, its splashes take the source's place.
    due_ += source.rate * static_cast<float>(ticks) * kTickSeconds * std::max(1 - 5 * groove.presence, 0.0f);
    for (; due_ >= 1; due_ -= 1) start_source(source, stage, marks);
  }
  move_wanderers(ticks, marks);
  splash(params, stage, groove);
  for (Drops* drops : {&splashes_, &sprays_}) spread_drops(*drops, 0, ticks, marks);
  for (int i = 0; i < kMostPointers; ++i) {
    spread_drops(hands_[i].drops, i, ticks, marks);
    if (pointers[i].present) follow_pointer(params.brush, i, pointers[i], marks);
  }
  for (Mark& mark : marks.items()) {
    mark.stroke.ribbons *= static_cast<float>(params.brush.ribbons);
    mark.stroke.hue_spread = 0.3f;
  }
  if (source.kind == Source::kRake) add_rake(source, stage, marks);
  return marks;
}

/// In turns of along_palette.
float Brushes::next_hue() { return 0.137f * static_cast<float>(strokes_begun_++ % 1000) + Random(seed_).unit(0); }

void Brushes::follow_pointer(const BrushParams& brush, int index, const Pointer& pointer, Marks& marks) {
  auto& [hue, travelled, drops] = hands_[index];
  if (pointer.pressed()) {
    hue = next_hue();
    travelled = 0;
  }
  const glm::vec2 from = storable_point(pointer.previous), to = storable_point(pointer.position);
  const Dye dye{brush.density, along_palette(hue + travelled / 5000)};
  if (pointer.released() && travelled < kClickTravel) {
    if (drops.count == std::ssize(drops.slots)) drops.remove(0);
    drops.add({.centre = from,
               .radius = 1.2f * brush.radius,
               .speed = 380 * brush.push,
               .dye = dye,
               .seed = combine(seed_ + index, strokes_begun_)});
  }
  if (!pointer.down) return;
  travelled += glm::distance(from, to);
  // A pointer that rests in mid-stroke leaves the dye to roll up.
  if (from == to && !pointer.pressed()) return;
  const bool feathered = travelled > 6 * brush.radius;
  marks.add({{.from = from,
              .to = to,
              .radius = brush.radius,
              .dye = dye,
              .ribbons = 1,
              .starts = travelled < 2 * brush.radius,
              .feathered = feathered},
             brush.push,
             index});
}

void Brushes::start_source(const SourceParams& source, glm::vec2 stage, Marks& marks) {
  const Random random(seed_, strokes_begun_, 1);
  // Places follow the R2 sequence (Roberts 2018), so that no part of the stage is left empty for long.
  const glm::vec2 share =
      glm::fract(glm::vec2(0.7548777f, 0.5698403f) * static_cast<float>(strokes_begun_ % 1000) + Random(seed_).unit(1));
  const glm::vec2 place = stage * (0.05f + 0.9f * share);
  const float radius = source.size * random.between(0, 0.6f, 1.4f),
              speed = source.speed * random.between(1, 0.7f, 1.3f);
  const Dye dye{source.density, along_palette(next_hue())};
  if (source.kind == Source::kRings) {
    marks.add({{.from = place, .to = place, .radius = radius, .dye = dye, .ribbons = 1, .starts = true}});
    return;
  }
  if (source.kind == Source::kDrops) {
    hands_[0].drops.add({.centre = place, .radius = radius, .speed = speed, .dye = dye, .seed = random.bits(2)});
    return;
  }
  // It heads for some place in the middle half of the stage.
  const glm::vec2 way = stage * glm::vec2(random.between(2, 0.25f, 0.75f), random.between(3, 0.25f, 0.75f)) - place;
  wanderers_.add({.place = place,
                  .heading = portable::atan2(way.y, way.x) + random.between(4, -1, 1),
                  .turn = random.between(5, -3, 3),
                  .radius = radius,
                  .speed = speed,
                  .dye = dye,
                  .lifetime = static_cast<std::int32_t>(random.between(6, 35, 70))});
}

void Brushes::move_wanderers(int ticks, Marks& marks) {
  const float seconds = static_cast<float>(ticks) * kTickSeconds;
  for (int i = wanderers_.count - 1; i >= 0; --i) {
    Wanderer& brush = wanderers_.slots[i];
    // It swells from a point and tapers to one, as a brush is put down and lifted.
    const float lived =
        (static_cast<float>(brush.age) + static_cast<float>(ticks) / 2) / static_cast<float>(brush.lifetime);
    const float pressure = std::sqrt(std::max(4 * lived * (1 - lived), 0.01f));
    const glm::vec2 from = brush.place;
    brush.heading += brush.turn * seconds;
    brush.place += toward(brush.heading) * (brush.speed * seconds);
    marks.add({{.from = from,
                .to = brush.place,
                .radius = brush.radius * pressure,
                .dye = brush.dye,
                .ribbons = 0.7f * pressure,
                .feathered = true},
               1});
    brush.age += ticks;
    if (brush.age >= brush.lifetime) wanderers_.remove(i);
  }
}

/// Large and low on the stage for the bass, in the middle for other beats, and small and high for cymbals.
void Brushes::splash(const Params& params, glm::vec2 stage, const Groove& groove) {
  const float size = std::sqrt(stage.x * stage.y);
  // The golden ratio keeps each clear of the last few.
  const auto across = [](std::uint32_t number) {
    return 0.14f + 0.72f * glm::fract(0.618034f * static_cast<float>(number % 1000));
  };
  // A beat's strength and band are known a tick after it begins.
  if (groove.since_beat == 1) {
    const Random random(seed_, groove.beats, 2);
    splashes_.add(
        {.centre = stage * glm::vec2(across(groove.beats), (groove.low ? 0.6f : 0.36f) + 0.16f * random.unit(0)),
         .radius = size * (groove.low ? 0.135f : 0.1f) * std::sqrt(groove.beat),
         .speed = 620 * std::sqrt(groove.beat),
         .dye = {params.brush.density, groove.low ? random.between(2, 0.05f, 0.4f) : random.between(2, 0.55f, 0.8f)},
         .seed = random.bits(1)});
  }
  if (groove.cymbal > 0) {
    const Random random(seed_, ++cymbals_, 3);
    sprays_.add({.centre = stage * glm::vec2(across(cymbals_), random.between(0, 0.08f, 0.3f)),
                 .radius = size * 0.026f * std::sqrt(groove.cymbal),
                 .speed = 170,
                 .dye = {1.5f * params.brush.density, random.between(2, 0.8f, 0.95f)},
                 .seed = random.bits(1)});
  }
}

void Brushes::spread_drops(Drops& drops, int pointer, int ticks, Marks& marks) {
  for (int i = drops.count - 1; i >= 0; --i) {
    Drop& drop = drops.slots[i];
    if (drop.age == 0) {
      marks.add({{.from = drop.centre,
                  .to = drop.centre,
                  .radius = drop.radius,
                  .dye = drop.dye,
                  .ribbons = 1.2f,
                  .starts = true}});
    }
    const Random random(drop.seed);
    const std::uint32_t petals = 5 + random.bits(0) % 3;
    for (std::uint32_t petal = 0; petal < petals; ++petal) {
      const glm::vec2 outward =
          toward(kTau * (random.unit(1) + (static_cast<float>(petal) + random.between(2 + petal, -0.12f, 0.12f)) /
                                              static_cast<float>(petals)));
      const auto place = [&](std::int32_t age) {
        return drop.centre +
               outward * (0.5f * drop.radius + 0.6f * drop.speed * static_cast<float>(age) * kTickSeconds);
      };
      marks.add({{.from = place(drop.age),
                  .to = place(drop.age + ticks),
                  .radius = 0.3f * drop.radius,
                  .dye = drop.dye,
                  .ribbons = 0.4f},
                 1.6f,
                 pointer});
    }
    drop.age += ticks;
    if (drop.age >= kBloomTicks) drops.remove(i);
  }
}

}  // namespace whorl::dye
