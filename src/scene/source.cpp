#include "scene/source.h"

#include <algorithm>
#include <filesystem>

#include "core/error.h"
#include "core/text.h"
#include "formats/field.h"
#include "formats/files.h"
#include "formats/film_encoder.h"
#include "formats/flow_map.h"
#include "formats/photo.h"
#include "formats/plain_text.h"
#include "formats/png.h"
#include "modes/registry.h"
#include "scene/link.h"
#include "scene/own_material.h"
#include "scene/presets.h"
#include "scene/scene_file.h"
#include "scene/tour.h"
#include "shapes/recipe.h"

namespace whorl {
namespace {

namespace fs = std::filesystem;

constexpr WantedFile kWantedSource{
    "a scene, a picture or a field", true,
    "Whorl opens scenes and takes (.toml), pictures (PNG, JPEG and SVG), and vector fields (.fga, .vf, a PNG flow map, "
    "or a CSV file with the columns x,y,u,v)"};

std::vector<std::string> built_in_names() {
  std::vector<std::string> names = mode_names();
  std::ranges::copy(preset_names(), std::back_inserter(names));
  names.emplace_back(kTourSource);
  return names;
}

Source open_field(const fs::path& given) {
  using namespace std::string_literals;
  const FileRef file = FileRef::on_disk(absolute_path(given).string());
  Source source;
  const VectorField field = parse_field(*bytes_of(file, kMaxFieldBytes), file.path(), &source.notes);
  const std::string space = field.size.z == 1 ? "2d" : "3d";
  source.take = take_of(
      completed({.mode = "silk", .settings = {{"silk.space", space}, {"silk.field", "file"s}, {"field.file", file}}}));
  return source;
}

Source open_picture(const fs::path& given, const Scene& beside, bool png) {
  const FileRef file = FileRef::on_disk(absolute_path(given).string());
  Source source{take_of(scene_of_picture(file, beside))};
  source.notes.push_back(given.filename().string() + " opens as a shape that dissolves.");
  // Only a picture that fills its frame could be a capture or a flow map.
  if (png && make_figure({ShapeKind::kPicture, file}).figure->is_photo()) {
    source.notes.back() +=
        " If Whorl made it, an editor has stripped its text: open the original. If it is a flow map, choose it as "
        "Silk's field.file, and turn on field.flip_green if its green points up.";
  }
  return source;
}

Source open_file(const fs::path& path, const Scene& beside) {
  const std::string name = path.string();
  const std::string extension = extension_of(path);
  if (is_field_file(path) || is_field_table_file(path)) return open_field(path);
  if (extension == ".csv") {
    throw InputError(name, "a CSV file opens as a field if it has the columns x,y,u,v; to play a track, use --pointer");
  }
  if (is_song_file(path)) {
    Source source{take_of(completed(beside))};
    source.take.last().sound = Soundtrack(std::make_shared<const Song>(read_song(path, source.notes)));
    return source;
  }
  if (extension == ".gpl")
    throw InputError(name, "it is a palette; use --colours-from, or From a picture… beside your colours");
  if (is_film_file(path)) {
    throw InputError(name, "a film holds no take; open the .toml file that was saved beside it");
  }
  const bool named_as_picture = std::ranges::count(picture_extensions(), extension) > 0;
  const std::string bytes = read_file(path, named_as_picture ? kMaxPngBytes : kMaxTextBytes);
  if (is_jpeg(bytes) || is_svg(bytes) || (named_as_picture && extension != ".png" && !is_png(bytes)))
    return open_picture(path, beside, false);
  if (is_png(bytes) && has_flow_map_record(bytes, name)) return open_field(path);
  Source source;
  const bool png = extension == ".png" || is_png(bytes);
  const std::optional<std::string> text =
      png ? png_take(bytes, name) : plain_text(bytes, name, &source.notes, kWantedSource);
  if (!text) return open_picture(path, beside, true);
  source.take = parse_take(*text, png ? "the take in " + name : name,
                           {.folder = folder_of(path), .file = normal_path(path), .notes = &source.notes});
  return source;
}

}  // namespace

bool is_built_in(const std::string& source) {
  return std::ranges::count(built_in_names(), lower_case(trimmed(source))) > 0;
}

FileRef chosen_file(const std::string& path) {
  FileRef file = FileRef::on_disk(path);
  const fs::path plain = normal_path(path), take = plain.parent_path();
  std::error_code ignored;
  if (!file.is_missing() || !fs::is_regular_file(take, ignored)) return file;
  const std::string bytes = read_file(take, kMaxPngBytes);
  const std::string text = is_png(bytes) ? png_take(bytes, take.string()).value_or("") : bytes;
  const FileRef inside = file_inside(text, take, plain.filename().string());
  return inside.empty() ? file : inside;
}

std::optional<std::string> missing_song(const Take& take) {
  for (const Segment& segment : take.segments) {
    if (const auto& song = segment.sound.song(); song && song->file.empty())
      return "The take moves to " + in_quotes(song->name) + ", which is not beside it as it was then.";
  }
  return std::nullopt;
}

Source open_source(const std::string& source, const Scene& beside) {
  if (lower_case(trimmed(source)) == kTourSource) return {.take = tour_take()};
  if (is_built_in(source)) return {.take = take_of(preset(source))};

  std::error_code ignored;
  if (is_link(source) && !fs::exists(source, ignored)) {
    if (std::optional<Source> linked = read_link(source)) return std::move(*linked);
    throw InputError(kLinkPlace, "it has no scene after a #, and Whorl never fetches anything");
  }
  if (fs::status(source, ignored).type() != fs::file_type::not_found) {
    Source opened = open_file(source, beside);
    if (!is_stream(source)) opened.file = normal_path(source);
    return opened;
  }
  if (is_own_preset(source)) return {.take = take_of(preset(source))};
  if (fs::path(source).has_extension()) throw InputError(source, "there is no such file");
  std::vector<std::string> names = built_in_names();
  std::ranges::copy(own_preset_names(), std::back_inserter(names));
  const std::string hint = suggestion(source, names);
  throw InputError(
      "",
      in_quotes(source) + " is no mode, preset or file" +
          (hint.empty() ? "; the modes are " + either_of(mode_names()) + ", and `whorl list` has the presets" : hint));
}

}  // namespace whorl
