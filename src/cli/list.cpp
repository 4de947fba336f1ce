#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/common.h"
#include "cli/json.h"
#include "formats/files.h"
#include "modes/registry.h"
#include "scene/presets.h"
#include "window/sdl_sound.h"

namespace whorl {
namespace {

std::string allowed_values(const Param::Info& info) {
  const std::string unit = info.unit.empty() ? "" : " " + info.unit;
  switch (info.kind) {
    case Param::Kind::kSwitch: return "true, false";
    case Param::Kind::kChoice: return fmt::format("{}", fmt::join(info.choices, ", "));
    case Param::Kind::kColour: return "#rrggbb";
    case Param::Kind::kColours: return "#rrggbb,#rrggbb…";
    case Param::Kind::kFormula: return fmt::format("a formula of up to {} characters", info.max);
    case Param::Kind::kText: return fmt::format("up to {} characters", info.max);
    case Param::Kind::kPath: return fmt::format("a file: {}", fmt::join(info.choices, ", "));
    case Param::Kind::kVector: return fmt::format("each {} to {}{}", info.min, info.max, unit);
    case Param::Kind::kInteger:
    case Param::Kind::kNumber: break;
  }
  return fmt::format("{} to {}{}", info.min, info.max, unit);
}

std::string default_text(const Param& row) {
  const std::string text = value_text(row.get());
  return text.empty() ? "\"\"" : text;
}

std::string help_text(const Param::Info& info) { return info.help + (info.restarts ? " A change restarts." : ""); }

/// A list's fields are described once, by its first record, unless the scene holds more.
bool described(const Param& row) { return row.exists() || row.info().record == 0; }

std::string parameters_text(const ParamTable& params) {
  std::string text;
  for (const Param& row : params.rows()) {
    if (!described(row)) continue;
    const Param::Info& info = row.info();
    text += fmt::format("{} = {}  ({})\n    {}\n", info.key, default_text(row), allowed_values(info), help_text(info));
  }
  return text;
}

std::string names_text() {
  std::string text = "Modes:\n";
  for (const ModeEntry& mode : modes()) text += fmt::format("  {:<22}{}.\n", mode.name, mode.summary);
  text += "\nPresets:\n";
  for (const std::string& name : preset_names()) text += fmt::format("  {:<22}{}\n", name, preset(name).about);
  if (const auto own = own_preset_names(); !own.empty())
    text += fmt::format("\nYour presets:\n  {}\n", fmt::join(own, "\n  "));
  return text + "\n`whorl list MODE` lists a mode's parameters.\n";
}

std::string table_cell(std::string_view text) {
  std::string cell;
  for (const char letter : text) {
    if (letter == '|' || letter == '*' || letter == '<') cell += '\\';
    cell += letter;
  }
  return cell;
}

std::string reference_section(const std::string& name) {
  const BoundMode bound(preset(name));
  std::string text = fmt::format("\n## {}\n\n{}.\n\n", name, mode_named(bound.name()).summary);
  text += "| Key | Default | Values | Meaning |\n|---|---|---|---|\n";
  for (const Param& row : bound.params().rows()) {
    const Param::Info& info = row.info();
    if (info.record > 0) continue;
    text += fmt::format("| `{}` | `{}` | {} | {} |\n", info.key, default_text(row), table_cell(allowed_values(info)),
                        table_cell(help_text(info)));
  }
  return text;
}

std::string reference_page(const std::vector<std::string>& names) {
  std::string text =
      "# Parameters\n\n"
      "`whorl list --markdown` writes this page from the program's own tables.\n\n"
      "Change a parameter in the window's panel, with `--set KEY=VALUE`, or in a [scene file](files.md). A vector is\n"
      "written `1,2` after `--set` and `[1, 2]` in a file. A list has a `count`, and each of its records has the keys\n"
      "shown for record 0.\n";
  for (const std::string& name : names) text += reference_section(name);
  return text;
}

std::string listing(const Arguments& arguments) {
  if (arguments.devices) {
    refuse_options(arguments, {"--markdown", "MODE"}, "does not go with --devices");
    const std::vector<std::string> inputs = SdlSound().inputs();
    if (inputs.empty()) tell("There is no device to listen to.");
    return arguments.json ? devices_json(inputs)
                          : fmt::format("{}{}", fmt::join(inputs, "\n"), inputs.empty() ? "" : "\n");
  }
  if (arguments.markdown) {
    refuse_options(arguments, {"--json"}, "does not go with --markdown");
    return reference_page(arguments.source ? std::vector{*arguments.source} : mode_names());
  }
  if (!arguments.source) return arguments.json ? names_json() : names_text();
  const BoundMode bound(preset(*arguments.source));
  return arguments.json ? parameters_json(bound.params()) : parameters_text(bound.params());
}

}  // namespace

void list_command(const Arguments& arguments) { write_file("-", listing(arguments)); }

}  // namespace whorl
