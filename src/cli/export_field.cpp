#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "cli/common.h"
#include "core/error.h"
#include "formats/field.h"
#include "formats/old_frames.h"
#include "formats/plain_text.h"
#include "formats/png.h"
#include "scene/field_export.h"
#include "scene/tables.h"

namespace whorl {
namespace {

/// An .fga, a .vf, a table, or a PNG that holds no take, which is then a flow map.
bool is_field_source(const std::string& source) {
  if (is_field_file(source) || is_stream(source)) return is_field_file(source);
  if (extension_of(source) == ".png") return !png_take(read_file(source, kMaxPngBytes), source);
  return is_field_table_file(source);
}

/// The engine of --for, if the other options suit it.
std::optional<Engine> chosen_engine(const Arguments& arguments) {
  if (!arguments.engine) return std::nullopt;
  const Engine engine = engine_named(*arguments.engine, "--for");
  if (extension_of(arguments.output) != engine_extension(engine)) {
    throw InputError("-o " + arguments.output,
                     fmt::format("a field for {} must end in {}; for another format, use --axes in place of --for",
                                 engine_title(engine), engine_extension(engine)));
  }
  if (arguments.axes && engine_named(*arguments.axes, "--axes") != engine) {
    throw InputError("", "--for sets the axes, so it does not go with another engine's --axes");
  }
  refuse_options(arguments, {"--flip-green"}, "would turn the flow over, so it does not go with --for");
  return engine;
}

FieldExport chosen_export(const Arguments& arguments) {
  return {.grid = arguments.grid,
          .axes = engine_named(arguments.axes.value_or("godot"), "--axes"),
          .engine = chosen_engine(arguments),
          .divergence_free = arguments.divergence_free,
          .picture = {arguments.bits.value_or(8), arguments.flip_green}};
}

void tell_import_steps(Engine engine, const ImportFigures& figures) {
  tell(fmt::format("In {}:", engine_title(engine)));
  int number = 0;
  for (const std::string& step : import_steps(engine, figures)) tell(fmt::format("  {}. {}", ++number, step));
}

/// The fields that the arguments ask for, as they will be written. They can be gone through more than once.
class FieldSeries {
 public:
  using Visit = FunctionRef<void(std::int64_t tick, const PreparedField&)>;

  FieldSeries(const Arguments& arguments, bool table)
      : arguments_(arguments), table_(table), options_(chosen_export(arguments)) {
    // With no settings or input, a field file is converted sample for sample, with no simulation in between.
    const bool touched =
        !std::ranges::all_of(arguments.settings, is_field_reading_setting) || arguments.pointer || arguments.every;
    if (touched || !is_field_source(*arguments.source)) segment_ = chosen_take(arguments).last();
    options_.tiles = segment_ && tiles(BoundMode(final_scene(*segment_)).params());
  }

  [[nodiscard]] const FieldExport& options() const { return options_; }

  void for_each(Visit visit) {
    if (!segment_)
      return visit(
          0, prepared_field(read_field_and_tell(*arguments_.source, arguments_.settings), options_, arguments_.output));
    Player player(*segment_);
    choose_grid(player.mode().bounds());
    play_and_report(player, arguments_,
                    [&] { visit(player.tick(), prepared_field(player.mode(), options_, arguments_.output)); });
    // A second pass would only say again that the replay differs.
    segment_->hash.reset();
  }

 private:
  void choose_grid(const Box& box) {
    const bool flat = box.dimensions() == 2;
    if (!options_.grid && table_) options_.grid = fitted_grid(box, flat ? 64 : 16);
    if (options_.grid && flat && std::exchange(options_.grid->z, 1) > 1)
      tell("This field is flat, so it has one slice.");
  }

  const Arguments& arguments_;
  bool table_;
  FieldExport options_;
  std::optional<Segment> segment_;
};

void make_noise_tile(Arguments& arguments) {
  const BoundMode bound(chosen_source(arguments).take.last().scene);
  const Param* tile = bound.params().find("noise.tile");
  if (tile == nullptr || !tile->shown()) throw InputError("", "--tile needs a scene whose field is Silk's noise");
  arguments.settings.push_back({tile->info().key, true});
}

void export_points(const Arguments& arguments) {
  refuse_options(arguments, {"--grid", "--for", "--axes", "--divergence-free"},
                 "needs a grid, so it does not go with --at");
  Player player(chosen_take(arguments).last());
  std::vector<std::string> notes;
  const std::string text = plain_text(read_file(*arguments.at), *arguments.at, &notes);
  tell(notes);
  const auto points = parse_points(text, *arguments.at, player.mode().bounds().dimensions());
  OutputFile file(arguments.output);
  file.write(kSampleColumns);
  play_and_report(player, arguments, [&] { write_samples(player.mode(), player.tick(), points, file); });
  file.commit();
}

void export_grid_table(const Arguments& arguments) {
  FieldSeries series(arguments, true);
  OutputFile file(arguments.output);
  std::string_view header = kSampleColumns;
  series.for_each([&](std::int64_t tick, const PreparedField& prepared) {
    file.write(std::exchange(header, ""));
    write_grid(prepared.field, tick, file);
  });
  file.commit();
}

void export_field_files(const Arguments& arguments) {
  const std::string& output = arguments.output;
  refuse_options(arguments, {"--at"}, "gives CSV; .fga, .vf and .png files hold a grid, which --grid sets");
  if (arguments.every && !is_numbered(output)) {
    throw InputError(
        "-o " + output,
        fmt::format("with --every the name needs a place for the number, like 'flow-%03d{}'", extension_of(output)));
  }
  FieldSeries series(arguments, false);
  // A place that cannot be written to is refused now, not after the simulation.
  OutputFile(numbered(output, 0)).discard();

  // Pictures share one scale, so a first pass finds the top speed of them all.
  double speed = 0;
  if (arguments.every && extension_of(output) == ".png") {
    series.for_each(
        [&](std::int64_t /*tick*/, const PreparedField& one) { speed = std::max(speed, one.figures.full_speed); });
  }
  std::int64_t files = 0;
  std::string report;
  ImportFigures figures;
  std::optional<OldFrames> old_frames;
  series.for_each([&](std::int64_t /*tick*/, const PreparedField& one) {
    speed = std::max(speed, one.figures.full_speed);
    if (!old_frames) old_frames.emplace(output);
    write_file(numbered(output, files++), field_bytes(one.field, series.options(), output, speed));
    report = field_summary(one.field, series.options(), output, speed) + "." + one.remarks;
    figures = one.figures;
  });
  tell(fmt::format("Wrote {}: {}{}", output, files > 1 ? fmt::format("{} files on one scale, each ", files) : "",
                   report));
  figures.full_speed = speed;
  if (const auto engine = series.options().engine) tell_import_steps(*engine, figures);
  if (const auto note = old_frames ? old_frames->finish() : std::nullopt) tell(*note);
}

}  // namespace

void export_field_command(const Arguments& given) {
  Arguments arguments = given;
  if (arguments.tile) make_noise_tile(arguments);
  const std::string extension = extension_of(arguments.output);
  if (extension != ".png") refuse_options(arguments, {"--bits", "--flip-green"}, "is for a .png file alone");
  if (extension == ".png" || is_field_file(arguments.output)) return export_field_files(arguments);
  if (extension != ".csv" && extension != ".txt" && !extension.empty()) {
    throw InputError("-o " + arguments.output, "a field's name must end in .fga, .vf, .png or .csv");
  }
  if (arguments.at) return export_points(arguments);
  export_grid_table(arguments);
}

}  // namespace whorl
