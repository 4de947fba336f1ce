#include "core/resources.h"

#include <map>
#include <stdexcept>
#include <string>

namespace whorl {

// Written by cmake/embed.cmake.
std::vector<Resource> embedded_shaders();
std::vector<Resource> embedded_presets();
std::vector<Resource> embedded_pictures();
std::vector<Resource> embedded_fonts();

namespace {

const std::map<std::string_view, std::string_view>& all_resources() {
  static const auto all = [] {
    std::map<std::string_view, std::string_view> found;
    for (const auto group : {embedded_shaders, embedded_presets, embedded_pictures, embedded_fonts}) {
      for (const Resource& one : group()) found[one.name] = one.bytes;
    }
    return found;
  }();
  return all;
}

}  // namespace

std::string_view resource(std::string_view name) {
  const auto found = all_resources().find(name);
  if (found == all_resources().end()) throw std::logic_error("no embedded file is named " + std::string(name));
  return found->second;
}

std::vector<Resource> resources_under(std::string_view prefix) {
  std::vector<Resource> found;
  for (const auto& [name, bytes] : all_resources()) {
    if (name.starts_with(prefix)) found.push_back({name, bytes});
  }
  return found;
}

std::string_view version() { return WHORL_VERSION; }

}  // namespace whorl
