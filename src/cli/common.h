#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>

#include "cli/arguments.h"
#include "core/function_ref.h"
#include "core/vector_field.h"
#include "scene/player.h"
#include "scene/source.h"
#include "scene/take.h"

// The commands, and what they share.
namespace whorl {

/// A line on standard error.
void tell(std::string_view message);
void tell(std::span<const std::string> messages);
/// "Wrote FILE: `what`.", unless the output is a stream, and then any remarks on the files that it holds.
void tell_written(const Arguments& arguments, std::string_view what, std::string_view remarks = "");
/// After a replay has differed from its take, or a check has failed, the command finishes, but fails.
void note_failure();
bool failure_was_noted();

/// The source, or silk, with --set, --seed and --pointer applied.
Source chosen_source(const Arguments& arguments);
/// The take of that source. Its notes are printed.
Take chosen_take(const Arguments& arguments);
/// Whether it is field.flip_green, the one key that says how to read a field's file.
bool is_field_reading_setting(const Setting& setting);
/// Reads a field file with such settings, and tells what was assumed of it.
VectorField read_field_and_tell(const std::string& path, const std::vector<Setting>& settings);
/// From --time or --ticks, or else the take.
std::int64_t last_tick(const Arguments& arguments, const Segment& segment);

/// Throws InputError if one of these options was given: "--fps `reason`".
void refuse_options(const Arguments& arguments, std::initializer_list<std::string_view> options,
                    std::string_view reason);

/// Plays to the last tick, showing progress, and calls `report` there; with --every, at tick 0 and every Nth too.
void play_and_report(Player& player, const Arguments& arguments, FunctionRef<void()> report);

// Each command is in a file of its own, and throws InputError for bad usage or input.

void window_command(const Arguments& arguments);
void render_command(const Arguments& arguments);
void measure_command(const Arguments& arguments);
void export_command(const Arguments& arguments);
void export_field_command(const Arguments& arguments);
void preset_command(const Arguments& arguments);
void list_command(const Arguments& arguments);
void inspect_command(const Arguments& arguments);
void doctor_command(const Arguments& arguments);

// A command never writes over what it reads. These throw InputError if -o would, by any name.

/// The track, the points and the source. A scene may replace its own source, and so may a picture.
void refuse_replacing_inputs(const Arguments& arguments);
/// The sprites and fields that the take uses.
void refuse_replacing_used_files(const Arguments& arguments, const Take& take);

}  // namespace whorl
