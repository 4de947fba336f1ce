#include "modes/swirl/params.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/error.h"
#include "modes/swirl/state.h"

namespace whorl::swirl {
namespace {

constexpr int kMostCharacters = 200;

void declare_response(ParamTable& table, Response& response) {
  table.add("swirl.push", response.push)
      .range(0, 4)
      .slider(0, 2)
      .primary()
      .help("How much of the pointer's velocity, over its distance, a sprite gains each tick.");
  table.add("swirl.spin", response.spin)
      .range(0, 1)
      .slider(0, 0.3)
      .primary()
      .help("How much angular velocity it gains from the pointer's speed over its distance.");
  table.add("swirl.friction", response.friction)
      .label("Motion kept")
      .range(0.5, 0.995)
      .slider(0.8, 0.995)
      .help("The share of its drift and its spin that a sprite keeps each tick.");
  table.add("swirl.softening", response.softening)
      .range(1, 500)
      .logarithmic()
      .unit("units")
      .help("Added to the distance from the pointer, so that a near miss is not violent.");
  table.add("swirl.radius", response.radius)
      .range(0, 600)
      .unit("units per rad/tick")
      .help("The radius of a sprite's loops, for its angular velocity.");
  table.add("swirl.least_radius", response.least_radius)
      .label("Smallest loop")
      .range(0.01, 10)
      .logarithmic()
      .unit("units")
      .help("A spin whose loops are smaller than this stops.");
  table.add("swirl.rule", response.rule, {"article", "cross"})
      .label("Spin's direction")
      .help(
          "Mitchell's article asks only if the pointer is above or below. A cross product treats all directions "
          "alike.");
  table.add("swirl.elasticity", response.elasticity)
      .label("Pull toward home")
      .range(0, 0.5)
      .slider(0, 0.15)
      .primary()
      .help("The share of the way home that a sprite goes each tick; 0 is none.");
}

void declare_layout(ParamTable& table, Params& params) {
  table.add("swirl.layout", params.layout, {"scatter", "text", "formations"})
      .primary()
      .help("Where the sprites' homes are. Elasticity draws them back there.");
  table.add("swirl.formation", params.formation, {kFormationNames.begin(), kFormationNames.end()})
      .shown_if([&params] { return params.layout == Layout::kFormations; })
      .help("The shape that the sprites gather into. Rolling over a name in the picture sets it.");
  table.shown_if(
      [&params] { return params.layout == Layout::kText; },
      [&] {
        table.add_text("text.words", params.words, kMostCharacters).primary().help("Each letter is a sprite.");
        table.add("text.size", params.text_size)
            .range(10, 600)
            .unit("units")
            .help("The height of the type. Words that would not fit the stage are set smaller.");
        table.add("text.any_script", params.any_script)
            .label("Use installed fonts")
            .restarts()
            .shown_if([&params] { return std::ranges::any_of(params.words, [](char c) { return (c & 0x80) != 0; }); })
            .help(
                "Letters that Inter lacks come from an installed font, in their script's order. Otherwise they are "
                "boxes.");
      });
  table.add_text("text.spacing", params.spacing, 1'000'000)
      .restarts()
      .shown_if([] { return false; })
      .help(
          "How far each letter stands from the next. A take records it, so as to replay with any version of the font.");
}

void declare_currents(ParamTable& table, CurrentParams& currents) {
  table.add("currents.speed", currents.speed)
      .label("Currents")
      .range(0, 10)
      .slider(0, 4)
      .unit("units/tick")
      .primary()
      .help("The RMS speed of the summed sine waves that the sprites drift in; 0 is none.");
  table.shown_if(
      [&currents] { return currents.speed > 0; },
      [&] {
        table.add("currents.size", currents.size)
            .label("Wavelength")
            .range(60, 2000)
            .logarithmic()
            .unit("units")
            .help("The mean wavelength.");
        table.add("currents.waves", currents.waves).range(1, kMostWaves).help("One makes bands, and more make eddies.");
        table.add("currents.change", currents.change)
            .label("Rate of change")
            .range(0, 3)
            .slider(0, 1)
            .unit("rad/s")
            .help("How fast the waves travel, and so the eddies change; 0 freezes them.");
      });
}

void declare_picture(ParamTable& table, PictureParams& picture) {
  table.add("picture.size", picture.size).range(1, 60).unit("units").help("The largest bubble's radius.");
  table.add("picture.size_spread", picture.size_spread)
      .range(0, 0.99)
      .help("How much smaller the smallest bubbles are, as a share of the largest. Most are small.");
  table.add("picture.trail", picture.trail)
      .label("Trail brightness")
      .range(0, 4)
      .help("The light of a trail; 0 is none.");
  table.add("picture.colour_by", picture.colour_by, {"place", "speed", "direction", "sprite"})
      .help("What picks a sprite's place along the palette.");
}

}  // namespace

void Params::declare(ParamTable& table) {
  table.add("particles.count", count)
      .label("Sprites")
      .range(0, kMaxParticles)
      .slider(10, 20000)
      .logarithmic()
      .primary()
      .help("How many there are. With text, the first are its letters and the rest are bubbles.");
  declare_response(table, response);
  table.add("swirl.fizz", fizz)
      .label("Idle spin")
      .range(0, 0.5)
      .slider(0, 0.25)
      .unit("rad/tick")
      .help("The spin that the liveliest sprites keep up by themselves.");
  table.add("swirl.flourish", flourish)
      .label("Starting spin")
      .range(0, 1)
      .unit("rad/tick")
      .help("A spin that they are given for a moment at the start, and whenever their homes change.");
  table.add("swirl.wrap", wrap)
      .shown_if([this] { return response.elasticity == 0; })
      .help("A sprite that leaves by one edge comes back by the other.");
  declare_layout(table, *this);
  declare_currents(table, currents);
  table.draws_only([&] { declare_picture(table, picture); });
  sprite.declare(table);
  shapes.declare(table);
}

Explanation explain(const Params& params) {
  const Response& response = params.response;
  Explanation card{
      .idea =
          "There is no fluid here. The pointer pushes each sprite along, and spins it as it passes to one side. A "
          "spinning sprite runs in loops, which close as friction slows it.",
      .formulas = {fmt::format("d = distance to the pointer + {:g}", response.softening),
                   fmt::format("drift = {:g} · drift + {:g} · pointer's velocity / d", response.friction,
                               response.push),
                   fmt::format("ω = {:g} · ω ± {:g} · pointer's speed / d", response.friction, response.spin),
                   fmt::format("loop's radius = {:g} · ω", response.radius)},
      .to_try = "Sweep the pointer through in a straight line: the two sides curl opposite ways.",
      .source = "Glenn Mitchell, “Simulating turbulent particle behavior with Lingo”, 1999"};
  if (response.elasticity > 0) {
    card.formulas.push_back(fmt::format("shift from home ×= 1 − {:g}", response.elasticity));
  }
  if (params.currents.speed > 0) {
    card.formulas.push_back(
        fmt::format("current = sum of {} waves, a · sin(k · x + φ) across k", params.currents.waves));
  }
  return card;
}

Typeset set_words(const Params& params, glm::vec2 room) {
  try {
    return typeset(params.words, params.text_size, room, LetterSpacing(params.spacing), params.any_script);
  } catch (const InputError& error) {
    throw error.at("text.spacing");
  }
}

}  // namespace whorl::swirl
