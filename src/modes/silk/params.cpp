#include "modes/silk/params.h"

#include "core/text.h"
#include "core/units.h"
#include "flows/file_flow.h"

namespace whorl::silk {
namespace {

void declare_fields(ParamTable& table, Params& p) {
  const std::vector<std::string> fields = {"curl", "channels", "fluid", "file", "repaired", "formula"};
  table.add("silk.field", p.field, fields)
      .primary()
      .help(
          "What moves the strands: the curl of a noise, one noise for each axis, a real fluid, a vector field file, "
          "a formula that you type, or that file or formula without its divergence.");
  table.add("silk.split", p.split).label("Split view").primary().help("Runs a second field beside the first.");
  table.add("silk.compare", p.compare, fields)
      .label("Second field")
      .primary()
      .shown_if([&p] { return p.split; })
      .help("The field in the right half of the split view.");
  table.add_path("field.file", p.file, {".fga", ".vf", ".png", ".csv"})
      .label("Field file")
      .saved_afresh(FieldFile::afresh)
      .primary()
      .shown_if([&p] { return p.shows_file(); })
      .help("A vector field: an Unreal .fga, a Unity .vf, a flow map, or a CSV file with the columns x,y,u,v.");
  table.add("field.flip_green", p.flip_green)
      .label("Flip green")
      .primary()
      .shown_if([&p] { return p.shows_file() && (p.flip_green || lower_case(p.file.name()).ends_with(".png")); })
      .help("Negates the field's y, for a flow map whose green points up the picture, as a wind map's does.");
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
      .primary()
      .help("The mean time until a particle starts again somewhere else; 0 is never, which lets clumps build up.");
  declare_integrator(table, p.integrator);
}

void declare_picture(ParamTable& table, Params& all) {
  PictureParams& p = all.picture;
  table.add("strand.colour", p.colour_by, {"dye", "speed", "direction", "age", "vorticity"})
      .label("Colour by")
      .help("What picks a strand's place in the palette. Dye is given at birth, alike along each streamline.");
  table.add("strand.width", p.width).range(0.1, 8).logarithmic().unit("units").help("The width of the widest strands.");
  table.add("strand.folds", p.folds).range(0, 1).help("Gathers the light into ribbons with dark folds between them.");
  table.add("strand.pleats", p.pleats)
      .range(0.1, 10)
      .logarithmic()
      .shown_if([&all] { return all.picture.folds > 0 && !all.is_3d(); })
      .help("More gives narrower ribbons.");
  table.add("strand.sheen", p.sheen).range(0, 1).help("Lights the strands by their direction, as satin is lit.");
  table.add("strand.light", p.light_angle)
      .label("Light from")
      .angle()
      .shown_if([&p] { return p.sheen > 0; })
      .help("Where the sheen's light stands: 0 is to the right, and -90 above.");
  table.add("strand.sparkle", p.sparkle).range(0, 1).help("Makes a few strands much brighter than the rest.");
  table.add("strand.tail", p.trail_seconds)
      .label("Trail length")
      .range(0.1, 10)
      .logarithmic()
      .unit("s")
      .shown_if([&all] { return all.is_3d(); })
      .draws_with_past()
      .help("How much of its past a strand shows in 3D.");
}

void declare_drag_picture(ParamTable& table, Params& all) {
  table.add("stir.light", all.picture.drag_light)
      .range(0, 4)
      .draws_with_past()
      .help("How bright the extra strands are that stream from the pointer. No readout or export counts them.");
  table.add("stir.wipe", all.picture.drag_wipe)
      .range(0, 4)
      .shown_if([&all] { return !all.is_3d(); })
      .draws_with_past()
      .help("How readily old trails give way where a drag turns the flow. At 0 the new ones cross them.");
}

}  // namespace

void StreakSettings::declare(ParamTable& table) {
  declare_streaks(table, *this);
  table.shown_if(
      [this] { return on; },
      [&] {
        table.add("streaks.from", rake.from).range(0, 1).help("One end of the row of nozzles, as shares of the stage.");
        table.add("streaks.to", rake.to).range(0, 1).help("Its other end.");
      });
}

void Params::declare(ParamTable& table) {
  declare_fields(table, *this);
  table.shown_if([this] { return shows_formula(); }, [&] { formula.declare(table, [this] { return is_3d(); }); });
  table.shown_if([this] { return shows_noise(); }, [&] { declare_noise_flow(table, flow); });
  table.shown_if([this] { return shows(FieldKind::kFluid); }, [&] { declare_tank(table, fluid); });
  table.shown_if([this] { return !shows_streaks() || has_sources(); }, [&] { declare_strands(table, strands); });
  table.shown_if([this] { return !shows_streaks(); },
                 [&] { table.draws_only([&] { declare_picture(table, *this); }); });
  table.shown_if([this] { return !is_3d() && !split; }, [&] { streaks.declare(table); });
  declare_stir(table, stir);
  table.edit("stir.linger").shown_if([this] { return shows_noise() || shows_file() || shows_formula(); });
  table.shown_if([this] { return !shows_streaks(); },
                 [&] { table.draws_only([&] { declare_drag_picture(table, *this); }); });
  table.shown_if([this] { return has_obstacles(); }, [&] { declare_obstacles(table, obstacles); });
  table.shown_if([this] { return !is_3d(); }, [&] { shapes.declare(table); });
  for (const char* key : {"colour", "folds", "pleats", "sheen", "light", "sparkle"})
    table.edit(std::string("strand.") + key).shown_if([this] { return !has_sources(); });
}

}  // namespace whorl::silk
