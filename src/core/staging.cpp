#include "core/staging.h"

#include <cmath>

#include "core/portable_math.h"
#include "core/units.h"

namespace whorl {
namespace {

glm::vec3 eye_at(const Orbit& orbit, std::int64_t tick) {
  const auto yaw = static_cast<float>(std::fmod(orbit.yaw + orbit.spin * seconds_at(tick), 360.0)) * kDegree;
  const float pitch = orbit.pitch * kDegree;
  const float level = portable::cos(pitch);
  return orbit.target +
         orbit.distance * glm::vec3(level * portable::sin(yaw), portable::sin(pitch), level * portable::cos(yaw));
}

void declare_look(ParamTable& table, Look& look, const std::function<Traits()>& traits) {
  std::vector<std::string> names;
  for (const Palette& one : palettes()) names.emplace_back(one.name);
  table.add("render.palette", look.palette, names).primary().help("The colours. Ink needs a pale background.");
  table.add("render.colours", look.colours)
      .label("Your colours")
      .help("Two to eight colours that stand in for the palette. On a pale background they are ink.");
  table.add("render.background", look.background).help("The colour of empty pixels.");
  table.add("render.exposure", look.exposure)
      .range(0.01, 100)
      .slider(0.1, 10)
      .logarithmic()
      .help("Multiplies the light before the tone curve.");
  table.add("render.tone", look.tone, {"auto", "film", "true"})
      .help(
          "Film softens bright light. True keeps colours exact, and auto chooses it for your own colours and "
          "pictures.");
  table.add("render.bloom", look.bloom).range(0, 2).help("How much bright parts glow.");
  table.add("render.trail", look.trail_seconds)
      .label("Trail length")
      .range(0.02, 10)
      .logarithmic()
      .unit("s")
      .shown_if([traits] { return traits().flat_trails; })
      .help("The time in which a trail fades to a twentieth.");
}

void declare_orbit(ParamTable& table, Orbit& orbit) {
  table.add("camera.yaw", orbit.yaw).moves_camera().angle().help("The camera's place around the vertical axis.");
  table.add("camera.pitch", orbit.pitch)
      .moves_camera()
      .range(-89, 89)
      .unit("°")
      .help("The camera's height above the horizon.");
  table.add("camera.distance", orbit.distance)
      .moves_camera()
      .range(0.5, 20)
      .logarithmic()
      .help("The camera's distance from what it looks at.");
  table.add("camera.spin", orbit.spin)
      .moves_camera()
      .range(-90, 90)
      .unit("°/s")
      .help("How fast the camera circles by itself.");
}

void declare_overlay(ParamTable& table, OverlayParams& overlay, const std::function<Traits()>& traits) {
  table.add("overlay.arrows", overlay.arrows).help("Arrows that show the velocity.");
  table.add("overlay.map", overlay.map, {"none", "divergence", "vorticity", "speed"})
      .label("Heat map")
      .help("Colours the flow by how it squeezes, turns or moves.");
  table.add("overlay.vortices", overlay.vortices)
      .shown_if([traits] { return traits().vortices; })
      .help("Shows each vortex's reach and spin.");
  table.add("overlay.axes", overlay.axes)
      .shown_if([traits] { return traits().formula; })
      .help("A formula's axes, with numbers.");
  const auto sliced = [traits, &overlay] {
    return traits().is_3d && (overlay.arrows || overlay.map != FieldMap::kNone);
  };
  table.add("overlay.axis", overlay.axis, {"x", "y", "z"})
      .label("Slice across")
      .shown_if(sliced)
      .help("In 3D, the overlays show a slice across this axis.");
  table.add("overlay.slice", overlay.slice)
      .label("Slice position")
      .range(0, 1)
      .shown_if(sliced)
      .help("Where along its axis the slice stands.");
}

}  // namespace

Camera Framing::orbit_camera(std::int64_t tick) const {
  return {.stage = stage,
          .crop = crop,
          .perspective = true,
          .eye = eye_at(orbit, tick),
          .previous_eye = eye_at(orbit, tick - 1),
          .target = orbit.target,
          .half_view = orbit.half_view};
}

void declare_staging(ParamTable& table, Staging& staging, const std::function<Traits()>& traits) {
  table.draws_only([&] {
    declare_look(table, staging.look, traits);
    declare_overlay(table, staging.overlay, traits);
    table.add("probe.pinned", staging.probe.pinned)
        .draws_with_past()
        .help("Measures the flow at one place, with a ring of tracers and a paddle wheel.");
    table.add("probe.at", staging.probe.at)
        .draws_with_past()
        .range(-1e6, 1e6)
        .slider(-10, 10)
        .shown_if([&staging] { return staging.probe.pinned; })
        .help(
            "That place: in a formula's own coordinates while one is shown, and otherwise a point of the stage, with a "
            "z of 0.");
  });
  table.shown_if([traits] { return traits().is_3d; }, [&] { declare_orbit(table, staging.orbit); });
  table.add("sound.amount", staging.groove.amount)
      .label("Answer to sound")
      .range(0, 3)
      .slider(0, 2)
      .help("How strongly the mode moves to a song or a microphone; 0 leaves only the keys that follow a channel.");
  table.add("stage.width", staging.stage.x)
      .range(64, 8192)
      .slider(360, 2560)
      .unit("units")
      .restarts()
      .help("The stage's width. The picture covers the window with it.");
  table.add("stage.height", staging.stage.y)
      .range(64, 8192)
      .slider(360, 2560)
      .unit("units")
      .restarts()
      .help("The stage's height.");
  table.add("stage.whole", staging.crop.whole_stage)
      .label("Show the whole stage")
      .draws_only()
      .restarts()
      .help("A picture of another shape shows the whole stage, with room beside it, and does not crop it.");
  table.add("stage.focus", staging.crop.focus)
      .label("Crop around")
      .range(0, 1)
      .draws_only()
      .help("What a picture of another shape keeps in its middle, as shares of the stage's width and height.");
  table.add("stage.least", staging.crop.least)
      .label("Least shown")
      .range(0, 1)
      .draws_only()
      .help("A narrow picture still shows this share of the stage's shorter side, so that a subject stays whole.");
}

}  // namespace whorl
