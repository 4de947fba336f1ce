// A command never writes over what it reads.
#include <fmt/format.h>

#include "cli/common.h"
#include "core/error.h"
#include "core/text.h"
#include "formats/files.h"
#include "scene/used_files.h"

namespace whorl {
namespace {

namespace fs = std::filesystem;

/// The output itself, and for a pattern each file that is there already under one of its numbers.
std::vector<fs::path> files_at_risk(const fs::path& output) {
  if (output == "-") return {};
  std::vector<fs::path> files = {output};
  if (!is_numbered(output)) return files;
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(output.has_parent_path() ? output.parent_path() : ".", ignored)) {
    if (number_in(entry.path(), output)) files.push_back(entry.path());
  }
  return files;
}

void refuse_replacing(const Arguments& arguments, std::string_view role, const std::optional<std::string>& input) {
  std::error_code ignored;
  if (!input || !fs::is_regular_file(*input, ignored)) return;
  for (const fs::path& file : files_at_risk(arguments.output)) {
    if (!fs::equivalent(file, *input, ignored)) continue;
    throw InputError("-o " + arguments.output,
                     fmt::format("this would replace {}, which is read as {}; choose another name", *input, role));
  }
}

}  // namespace

void refuse_replacing_inputs(const Arguments& arguments) {
  refuse_replacing(arguments, "--pointer", arguments.pointer);
  refuse_replacing(arguments, "--colours-from", arguments.colours_from);
  refuse_replacing(arguments, "--sound", arguments.sound);
  refuse_replacing(arguments, "--at", arguments.at);
  if (!arguments.source || is_built_in(*arguments.source)) return;
  const bool from_picture = extension_of(*arguments.source) == ".png";
  const bool keeps_take = from_picture ? arguments.command == render_command : lower_case(arguments.what) == "scene";
  if (!keeps_take) refuse_replacing(arguments, "the source", arguments.source);
}

void refuse_replacing_used_files(const Arguments& arguments, const Take& take) {
  for (const auto& [key, file] : named_files(take)) refuse_replacing(arguments, key, file.path());
}

}  // namespace whorl
