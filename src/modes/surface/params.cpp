#include "modes/surface/params.h"

#include "materials/lives.h"

namespace whorl::surface {
namespace {

void declare_land(ParamTable& table, LandParams& p) {
  table.add("surface.displacement", p.displacement)
      .label("Height of the land")
      .range(-1, 1)
      .slider(0, 0.5)
      .primary()
      .help("The height of a noise value of 1. Steeper land moves the particles faster.");
  declare_noise(table, p.noise);
  table.edit("noise.type").primary();
  table.edit("noise.frequency").slider(0.3, 12).help("Cells of the coarsest octave in the plane's width, or a radius.");
  table.add("noise.dimensions", p.dimensions)
      .range(1, 3)
      .help("The noise varies along x alone, along x and z, or along all three axes of its domain.");
  table.add("domain.move", p.move).range(-100, 100).slider(-2, 2).help("Slides the land through the noise.");
  table.add("domain.rotate", p.rotate).angle().help("Turns the domain about z, then x, then y.");
  table.add("domain.scale", p.scale).range(-8, 8).slider(0, 4).help("Packs more noise along each axis.");
}

void declare_streams(ParamTable& table, StreamParams& p) {
  table.add("surface.speed", p.speed).range(0, 10).slider(0, 3).unit("/s").primary().help("Speed on a slope of 1.");
  table.add("particles.count", p.count)
      .label("Particles")
      .range(0, kMaxParticles)
      .slider(0, 20000)
      .primary()
      .help("Particles alive.");
  declare_integrator(table, p.integrator);
  table.add("particles.shortest_life", p.shortest_life)
      .range(0.1, 600)
      .slider(0.5, 20)
      .unit("s")
      .help("Each life is between this and the longest.");
  table.add("particles.longest_life", p.longest_life)
      .range(0.1, 600)
      .slider(0.5, 20)
      .unit("s")
      .help("Each life is between the shortest and this.");
  table.add("particles.lift", p.lift)
      .label("Height above land")
      .range(0, 0.5)
      .slider(0, 0.1)
      .help("How far above the land particles are held.");
  table.add("particles.release", p.release)
      .label("Released by a drag")
      .range(0, 10)
      .slider(0, 2)
      .unit("/s")
      .help("The share of the particles that a drag brings to the pointer each second.");
  p.warm_up.declare(table, "surface", "trails start at full length");
}

void declare_particle_picture(ParamTable& table, PictureParams& p) {
  table.add("particles.size", p.size).range(0, 0.3).slider(0, 0.1).help("A particle's diameter at its largest.");
  table.add("particles.head_light", p.head_light)
      .label("Head brightness")
      .range(0, 10)
      .shown_if([&p] { return p.size > 0; })
      .help("How bright a particle is beside its trail.");
  table.add("particles.colour", p.colour_by, {"height", "depth", "speed"})
      .label("Colour by")
      .help("What picks a particle's place along the palette.");
  table.add("particles.brightness", p.brightness).range(0, 20).slider(0, 4).help("The light of particles and trails.");
  table.add("particles.burst", p.burst)
      .label("Burst of a drag")
      .range(0, 4)
      .draws_with_past()
      .help("How bright the extra streams are that well up under the pointer. No readout or export counts them.");
  table.add("trail.length", p.trail_seconds)
      .range(0, 5)
      .unit("s")
      .draws_with_past()
      .help("How much of its past a particle shows.");
  table.add("trail.width", p.trail_width)
      .range(0.0002, 0.03)
      .logarithmic()
      .shown_if([&p] { return p.trail_seconds > 0; })
      .help("The width of a trail, as a share of the sphere's radius or a like length of the plane.");
}

void declare_land_picture(ParamTable& table, PictureParams& p) {
  table.add("land.cover", p.mesh.cover, {"palette", "earth", "lava"})
      .help("Colours the land by the palette, as rock and water, or as crust and melt. Ink has its own colours.");
  table.add("land.rivers", p.mesh.rivers)
      .range(0, 4)
      .help("Draws the valleys, lakes and rivers that rain would make, with rivers this wide; 0 is none.");
  table.add("land.sea", p.mesh.sea)
      .label("Sea level")
      .range(0, 1)
      .shown_if([&p] { return p.mesh.cover != Cover::kPalette || p.mesh.rivers > 0; })
      .help("Land below this share of its heights is painted as water or melt. It changes no particle.");
  table.add("land.sun", p.mesh.sun)
      .label("Sun height")
      .range(-60, 90)
      .unit("°")
      .help("The sun's height over the plane, or over the middle of the planet's face.");
  table.add("land.light", p.light).range(0, 4).slider(0, 2).help("How brightly the land is lit.");
  table.add("land.relief", p.relief).range(0, 8).help("Shades the slopes as if they were this many times as steep.");
  table.add("land.contours", p.contours).range(0, 64).help("Contour lines from the lowest land to the highest.");
  table.add("land.resolution", p.mesh.resolution)
      .range(4, 384)
      .help("Mesh cells along half the plane, or a quarter of the way round the sphere. It changes no particle.");
  table.add("land.haze", p.haze).range(0, 4).help("The glow of the air around the land.");
  table.add("land.aim", p.aim)
      .label("Camera aim")
      .range(-1.5, 1.5)
      .help("How far above the land's middle the camera looks.");
  table.add("land.stars", p.stars).range(0, 5000).help("About how many stars are in view.");
}

}  // namespace

void Params::declare(ParamTable& table) {
  table.add("surface.shape", land.shape, {"plane", "sphere"}).primary().help("What the noise displaces.");
  table.add("surface.flow", streams.flow, {"off", "downhill", "curl"})
      .primary()
      .help("Particles run down the slope, or along the contours. Off clears them.");
  declare_land(table, land);
  table.shown_if([this] { return streams.flow != FlowRule::kOff; },
                 [&] {
                   declare_streams(table, streams);
                   table.draws_only([&] { declare_particle_picture(table, picture); });
                 });
  table.draws_only([&] { declare_land_picture(table, picture); });
  table.edit("land.rivers").shown_if([this] { return land.shape == Landform::kPlane; });
  for (const char* key : {"land.cover", "land.relief", "land.contours"}) {
    table.edit(key).shown_if([this] { return !shows_rivers(); });
  }
  table.edit("land.aim").moves_camera();
}

}  // namespace whorl::surface
