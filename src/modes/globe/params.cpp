#include "modes/globe/params.h"

#include "core/units.h"
#include "fluid/vortex_particles.h"
#include "materials/trails_3d.h"

namespace whorl::globe {
namespace {

void declare_shake(ParamTable& table, ShakeParams& p) {
  table.add("shake.stir", p.stir)
      .label("Shake by itself")
      .range(0, 5)
      .slider(0, 2)
      .unit("radii/s")
      .primary()
      .help("The speed of an unseen hand that keeps shaking; at 0 the snow settles.");
  table.add("shake.grip", p.grip)
      .range(0, 200)
      .slider(0, 30)
      .unit("1/s")
      .help("How quickly the water at the wall takes up the drag's speed. It never passes that speed.");
  table.add("shake.depth", p.depth).range(0.02, 0.6).unit("radii").help("How far in from the wall the drag reaches.");
  table.add("shake.top_speed", p.top_speed).range(0.1, 10).unit("radii/s").help("A faster drag counts as this fast.");
  table.add("shake.spin", p.spin).range(0, 1).help("The share of a circling drag that turns the wall.");
  table.add("shake.give", p.give)
      .label("Rocking")
      .draws_only()
      .range(0, 3)
      .help("How far the globe is seen to rock. It does not change the flow.");
}

void declare_vortices(ParamTable& table, VortexParams& p) {
  table.add("vortex.count", p.count)
      .label("Vortex particles")
      .range(0, VortexParticles::kMostCapacity)
      .slider(0, 200)
      .help("The most that live at once. A shake sheds them from the wall.");
  table.shown_if(
      [&p] { return p.count > 0; },
      [&] {
        table.add("vortex.spin", p.spin).range(0, 60).unit("rad/s").help("Their spin after a brisk shake.");
        table.add("vortex.radius", p.radius).range(0.05, 0.6).unit("radii").help("How far each reaches.");
        table.add("vortex.lifetime", p.lifetime).range(0.1, 20).unit("s").help("How long each takes to fade.");
      });
}

void declare_water(ParamTable& table, WaterParams& p) {
  table.add("globe.scenery", p.scenery, {"none", "winter"}).primary().help("What stands in the water.");
  table.add("globe.wall", p.wall, {"slip", "sticky"}).help("Whether water slides along the glass and the scenery.");
  declare_fluid(table, p.fluid, 3);
  table.edit("fluid.confinement").primary();
  table.add("fluid.start", p.start, {"shaken", "swirl"})
      .label("Starting flow")
      .restarts()
      .help("Random eddies, or the swirl about the vertical that outlasts all others in a sticky sphere.");
  table.add("fluid.start_speed", p.start_speed)
      .range(0, 10)
      .slider(0, 3)
      .unit("radii/s")
      .restarts()
      .help("The top speed of the starting flow.");
  declare_shake(table, p.shake);
  declare_vortices(table, p.vortex);
}

void declare_snow(ParamTable& table, SnowParams& p) {
  table.add("particles.count", p.count)
      .label("Flakes")
      .range(0, kMaxParticles)
      .slider(0, 50000)
      .primary()
      .help("How many flakes there are.");
  declare_integrator(table, p.integrator);
  table.add("snow.sink", p.sink)
      .label("Sinking speed")
      .range(0, 2)
      .slider(0, 0.3)
      .unit("radii/s")
      .primary()
      .help("How fast a middling flake sinks in still water; 0 is weightless.");
  table.add("snow.inertia", p.inertia)
      .range(0, 2)
      .slider(0, 0.3)
      .unit("s")
      .help("How long a flake takes to follow the water. Slow ones are flung out of eddies, and clump.");
  table.add("snow.lift", p.lift)
      .range(0, 5)
      .shown_if([&p] { return p.sink > 0; })
      .help("How strongly moving water lifts flakes off what they lie on.");
}

void declare_picture(ParamTable& table, PictureParams& p) {
  table.add("snow.size", p.size).range(0.001, 0.1).logarithmic().unit("radii").help("The width of a middling flake.");
  table.add("snow.opacity", p.opacity).range(0, 1).help("How much a flake hides of what is behind it.");
  table.add("snow.glint", p.glint).range(0, 20).slider(0, 8).help("How brightly a flake flashes as it tumbles.");
  table.add("snow.flurries", p.flurries)
      .range(0, 4)
      .draws_with_past()
      .help("How bright the ribbons of powder are that a shake throws up. No readout or export counts them.");
  table.add("trail.count", p.trails)
      .label("Flakes with trails")
      .range(0, Trails3d::kMostTrails)
      .slider(0, 5000)
      .draws_with_past()
      .help("This many flakes draw their paths.");
  table.shown_if([&p] { return p.trails > 0; },
                 [&] {
                   table.add("trail.length", p.trail_seconds)
                       .range(0.1, 10)
                       .unit("s")
                       .draws_with_past()
                       .help("How much of a path shows.");
                   table.add("trail.reach", p.trail_reach)
                       .range(0.05, 10)
                       .logarithmic()
                       .unit("radii")
                       .help("The longest that a path gets.");
                   table.add("trail.light", p.trail_light).range(0, 10).slider(0, 2).help("How bright a path is.");
                   table.add("trail.width", p.trail_width)
                       .range(0.0005, 0.02)
                       .logarithmic()
                       .unit("radii")
                       .help("How wide a path is.");
                   table.add("trail.colour", p.colour_by, {"speed", "vorticity"})
                       .label("Colour by")
                       .help("Speed over the mean speed, or vorticity.");
                   table.add("trail.top_vorticity", p.top_vorticity)
                       .range(0.1, 100)
                       .logarithmic()
                       .unit("1/s")
                       .shown_if([&p] { return p.colour_by == ColourBy::kVorticity; })
                       .help("The vorticity at the end of the palette. A stronger flow stretches the scale.");
                 });
}

void declare_light(ParamTable& table, Params& params) {
  LightParams& p = params.light;
  table.add("light.moon", p.moon)
      .range(0, 4)
      .shown_if([&params] { return params.water.scenery == Scenery::kWinter; })
      .help("Moonlight on the scene, in the palette's colours.");
  table.add("light.lamps", p.lamps).range(0, 4).help("The lamps of the scene, or the one under an empty globe.");
  table.add("light.water", p.water).range(0, 4).help("The glow of the water.");
  table.add("light.room", p.room).range(0, 4).help("The lights of the room behind, and the pool on the table.");
}

}  // namespace

void Params::declare(ParamTable& table) {
  declare_snow(table, snow);
  table.draws_only([&] { declare_picture(table, picture); });
  declare_water(table, water);
  table.draws_only([&] { declare_light(table, *this); });
  sprite.declare(table);
}

}  // namespace whorl::globe
