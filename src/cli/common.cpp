#include "cli/common.h"

#include <fmt/format.h>

#include <algorithm>
#include <iostream>

#include "cli/progress.h"
#include "core/error.h"
#include "core/text.h"
#include "formats/field.h"
#include "formats/files.h"
#include "formats/flow_map.h"
#include "formats/png.h"
#include "scene/overrides.h"
#include "scene/own_material.h"
#include "scene/replay.h"
#include "scene/track.h"
#include "scene/used_files.h"

namespace whorl {

namespace {

bool failure_noted = false;

}  // namespace

void note_failure() { failure_noted = true; }
bool failure_was_noted() { return failure_noted; }

void tell(std::string_view message) { std::cerr << std::string(message) + '\n'; }

void tell(std::span<const std::string> messages) {
  for (const std::string& message : messages) tell(message);
}

void tell_written(const Arguments& arguments, std::string_view what, std::string_view remarks) {
  if (!is_stream(arguments.output) || !remarks.empty())
    tell(fmt::format("Wrote {}: {}.{}", arguments.output == "-" ? "to standard output" : arguments.output, what,
                     remarks));
}

Source chosen_source(const Arguments& arguments) {
  Source source = open_source(arguments.source.value_or("silk"));
  Overrides overrides{.settings = arguments.settings, .seed = arguments.seed, .animations = arguments.animations};
  if (std::ranges::all_of(arguments.animations, [](const Animation& one) { return one.follows.has_value(); }))
    refuse_options(arguments, {"--ease"}, "is for keyframes that are given with it, like --set silk.speed@2=120");
  if (const auto& path = arguments.colours_from) {
    if (std::ranges::count(overrides.settings, "render.colours", &Setting::key) > 0 ||
        animation_of(overrides.animations, "render.colours"))
      throw InputError("", "--colours-from does not go with --set render.colours");
    overrides.settings.push_back({"render.colours", colours_of_picture(*path)});
  }
  for (Setting& setting : overrides.settings) {
    std::error_code ignored;
    if (setting.key == "render.colours" && std::filesystem::is_regular_file(value_text(setting.value), ignored))
      setting.value = colours_of_picture(value_text(setting.value));
  }
  if (arguments.probe)
    overrides.settings.insert(overrides.settings.end(), {{"probe.pinned", true}, {"probe.at", *arguments.probe}});
  if (const auto& path = arguments.pointer) overrides.pointer = parse_track(read_file(*path), *path, &source.notes);
  if (arguments.sound) overrides.song = std::make_shared<const Song>(read_song(*arguments.sound, source.notes));
  // A song by itself is silk with that song.
  if (!overrides.song && arguments.source && is_song_file(*arguments.source))
    overrides.song = std::exchange(source.take.last().sound, {}).song();
  source.has_new_song = overrides.song && !was_made_to(source.take, *overrides.song);
  apply_overrides(overrides, source);
  refuse_replacing_used_files(arguments, source.take);
  return source;
}

Take chosen_take(const Arguments& arguments) {
  Source source = chosen_source(arguments);
  note_missing_files(source, arguments.settings);
  tell(source.notes);
  return std::move(source.take);
}

bool is_field_reading_setting(const Setting& setting) { return lower_case(setting.key) == "field.flip_green"; }

VectorField read_field_and_tell(const std::string& path, const std::vector<Setting>& settings) {
  bool flips = false;
  ParamTable keys;
  keys.add("field.flip_green", flips);
  for (const Setting& setting : settings) keys.set(setting.key, setting.value);
  const std::string bytes = read_file(path, kMaxFieldBytes);
  std::vector<std::string> notes;
  VectorField field = parse_field(bytes, path, &notes);
  if (flips) flip_green(field);
  tell(notes);
  if (is_png(bytes) && !has_flow_map_record(bytes, path)) {
    tell(fmt::format(
        "{} records no scale, so it is read as a flat flow map: x is 2 * red - 1, and y, down the picture, is {}", path,
        flips ? "1 - 2 * green." : "2 * green - 1. If its green points up, add --set field.flip_green=true."));
  }
  return field;
}

std::int64_t last_tick(const Arguments& arguments, const Segment& segment) {
  return arguments.ticks.value_or(segment.ticks.value_or(kDefaultTicks));
}

void refuse_options(const Arguments& arguments, std::initializer_list<std::string_view> options,
                    std::string_view reason) {
  for (const std::string_view option : options) {
    if (arguments.has(option)) {
      throw InputError("", fmt::format("{} {}", option, reason));
    }
  }
}

void play_and_report(Player& player, const Arguments& arguments, FunctionRef<void()> report) {
  const std::int64_t last = last_tick(arguments, player.segment());
  // Reports that stream to the terminal are progress enough, and a bar would cut into them.
  const bool streaming = arguments.every && arguments.output == "-";
  Progress progress("Simulating");
  for (;; player.step()) {
    stop_if_interrupted();
    player.settle();
    const auto mismatch = replay_mismatch(player);
    if (mismatch || player.tick() == last) progress.clear();
    if (mismatch) {
      tell(*mismatch);
      note_failure();
    }
    if (player.tick() == last || (arguments.every && player.tick() % *arguments.every == 0)) report();
    // `measure` tells the notes of each report itself.
    if (arguments.command != measure_command && player.tick() == last) {
      std::vector<std::string> notes;
      add_mode_notes(player, notes);
      tell(notes);
    }
    if (player.tick() == last) return;
    if (!streaming) progress.show(static_cast<double>(player.tick()) / static_cast<double>(last));
  }
}

}  // namespace whorl
