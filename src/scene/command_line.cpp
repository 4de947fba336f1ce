#include "scene/command_line.h"

#include <algorithm>

#include "scene/presets.h"

namespace whorl {
namespace {

std::string shell_word(const std::string& word) {
  constexpr const char* kPlain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,/:";
  if (word.find_first_not_of(kPlain) == std::string::npos) return word;
  std::string quoted = "'";
  for (const char letter : word) quoted += letter == '\'' ? "'\\''" : std::string(1, letter);
  return quoted + "'";
}

std::string command_of(const std::vector<std::string>& arguments) {
  std::string command = "whorl";
  for (const std::string& argument : arguments) command += " " + shell_word(argument);
  return command;
}

std::vector<std::string> arguments_from(const std::string& source, const Scene& scene) {
  const Scene start = preset(source);
  std::vector<std::string> arguments{source};
  if (scene.seed != start.seed) arguments.insert(arguments.end(), {"--seed", std::to_string(scene.seed)});
  for (const Setting& change : changes_between(start, scene)) {
    arguments.insert(arguments.end(), {"--set", change.key + "=" + value_text(change.value)});
  }
  return arguments;
}

}  // namespace

std::vector<std::string> shortest_arguments(const Scene& scene) {
  std::vector<std::string> best = arguments_from(scene.mode, scene);
  for (const std::string& name : preset_names()) {
    if (!name.starts_with(scene.mode + "/")) continue;
    std::vector<std::string> arguments = arguments_from(name, scene);
    if (command_of(arguments).size() < command_of(best).size()) best = std::move(arguments);
  }
  return best;
}

std::string shortest_command(const Scene& scene) { return command_of(shortest_arguments(scene)); }

}  // namespace whorl
