#include "modes/silk/params.h"

#include "core/units.h"

namespace whorl::silk {
namespace {

void declare_fields(ParamTable& table, SilkParams& p) {
  const std::vector<std::string> fields = {"curl", "channels", "fluid", "file", "repaired"};
  table.add("silk.field", p.field, fields)
      .primary()
      .help(
          "What moves the strands: the curl of a noise, one noise for each axis, a real fluid, a vector field file, or "
          "that file without its divergence.");
  table.add("silk.split", p.split).label("Split view").primary().help("Runs a second field beside the first.");
  table.add("silk.compare", p.compare, fields)
      .label("Right field")
      .primary()
      .shown_if([&p] { return p.split; })
      .help("The field in the right half of the split view.");
  table.add_path("field.file", p.file, {".fga", ".vf"})
      .label("Field file")
      .primary()
      .shown_if([&p] { return p.shows_file(); })
      .help("An Unreal .fga or Unity .vf vector field.");
  table.add("silk.space", p.space, {"2d", "3d"})
      .shown_if([&p] { return !p.shows(FieldKind::kFluid); })
      .help("A flat stage, or a box that the camera orbits. The fluid is always flat.");
  table.add("silk.speed", p.flow.speed)
      .range(0, 2000)
      .slider(0, 400)
      .unit("units/s")
      .primary()
      .shown_if([&p] { return p.shows_noise() || p.shows_file(); })
      .help("The RMS speed of the noise. A file is played at the rate that gives this speed.");
  table.add("silk.wind", p.flow.wind)
      .range(-2000, 2000)
      .slider(-300, 300)
      .unit("units/s")
      .shown_if([&p] { return p.shows_noise(); })
      .help("A steady current added to the noise. It opens closed eddies into waves.");
}

void declare_strands(ParamTable& table, StrandParams& p) {
  table.add("particles.count", p.count)
      .label("Strands")
      .range(0, kMaxParticles)
      .slider(100, 200'000)
      .logarithmic()
      .primary()
      .help("Particles in each view. The picture stays about as bright whatever their number.");
  table.add("particles.lifetime", p.lifetime)
      .range(0, 600)
      .slider(0, 20)
      .unit("s")
      .help("The mean time until a particle starts again somewhere else; 0 is never, which lets clumps build up.");
  declare_integrator(table, p.integrator);
}

void declare_noise_flow(ParamTable& table, NoiseFlowParams& p) {
  declare_noise(table, p.noise);
  table.edit("noise.frequency").primary();
  table.add("noise.tile", p.tile).help("Makes the noise repeat at the edges of the stage or the box, for export.");
  table.add("noise.derivative", p.derivative, {"analytic", "difference"})
      .help("How the curl finds the noise's slope. Finite differences leave a little divergence.");
  table.add("noise.step", p.difference_step)
      .label("Difference step")
      .range(0.01, 64)
      .logarithmic()
      .unit("units")
      .shown_if([&p] { return p.derivative == Derivative::kDifference; })
      .help("How far to either side the differences reach.");
}

void declare_stir(ParamTable& table, StirParams& p) {
  table.add("stir.radius", p.radius).range(10, 600).unit("units").help("How far a drag reaches.");
  table.add("stir.strength", p.strength).range(0, 4).help("How hard a drag pushes.");
  table.add("stir.linger", p.seconds)
      .range(0.05, 10)
      .logarithmic()
      .unit("s")
      .help("The time in which a push fades to about a third.");
}

void declare_cloth(ParamTable& table, SilkParams& all) {
  ClothParams& p = all.cloth;
  table.add("strand.colour", p.colour, {"dye", "speed", "direction", "age", "vorticity"})
      .label("Colour by")
      .help("What picks a strand's place in the palette. Dye is given at birth, alike along each streamline.");
  table.add("strand.width", p.width).range(0.1, 8).logarithmic().unit("units").help("The width of the widest strands.");
  table.add("strand.folds", p.folds).range(0, 1).help("Gathers the light into ribbons with dark folds between them.");
  table.add("strand.pleats", p.pleats)
      .range(0.1, 10)
      .logarithmic()
      .shown_if([&all] { return all.cloth.folds > 0 && !all.solid(); })
      .help("More gives narrower ribbons.");
  table.add("strand.sheen", p.sheen).range(0, 1).help("Lights the strands by their direction, as satin is lit.");
  table.add("strand.light", p.light_angle)
      .label("Light from")
      .range(-180, 180)
      .unit("°")
      .shown_if([&p] { return p.sheen > 0; })
      .help("Where the sheen's light stands: 0 is to the right, and -90 above.");
  table.add("strand.sparkle", p.sparkle).range(0, 1).help("Makes a few strands much brighter than the rest.");
  table.add("strand.tail", p.tail_seconds)
      .label("Trail length")
      .range(0.1, 10)
      .logarithmic()
      .unit("s")
      .shown_if([&all] { return all.solid(); })
      .help("How much of its past a strand shows in 3D.");
}

}  // namespace

void declare_silk(ParamTable& table, SilkParams& params) {
  declare_fields(table, params);
  declare_strands(table, params.strands);
  table.shown_if([&params] { return params.shows_noise(); }, [&] { declare_noise_flow(table, params.flow); });
  table.shown_if([&params] { return params.shows(FieldKind::kFluid); },
                 [&] { declare_fluid_flow(table, params.fluid); });
  declare_cloth(table, params);
  declare_stir(table, params.stir);
  table.edit("stir.linger").shown_if([&params] { return params.shows_noise() || params.shows_file(); });
  table.shown_if([&params] { return params.has_obstacles(); }, [&] { declare_obstacles(table, params.obstacles); });
}

}  // namespace whorl::silk
