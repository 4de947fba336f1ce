#include "cli/option_values.h"

#include <fmt/format.h>

#include <string>
#include <vector>

#include "core/error.h"
#include "core/text.h"
#include "formats/field.h"
#include "formats/numbers.h"

namespace whorl {
namespace {

[[noreturn]] void refuse_option(std::string_view option, std::string_view text, std::string_view allowed) {
  throw InputError("", fmt::format("{} is {}, but must be {}", option, in_quotes(text), allowed));
}

/// The parts of "1280x720".
std::vector<std::string> factors_of(std::string_view text) {
  std::vector<std::string> parts(1);
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool times_sign = text.substr(at).starts_with("×");
    if (times_sign) ++at;
    if (times_sign || text[at] == 'x' || text[at] == 'X') {
      parts.emplace_back();
    } else {
      parts.back() += text[at];
    }
  }
  return parts;
}

}  // namespace

double read_seconds(std::string_view option, std::string_view text, double min, double max) {
  const auto seconds = parse_number(text);
  if (!seconds || !(*seconds >= min && *seconds <= max)) {
    refuse_option(option, text, fmt::format("a number of seconds, like 2.5, from {} to {}", min, max));
  }
  return *seconds;
}

Size read_size(std::string_view option, std::string_view text, std::string_view example) {
  const std::vector<std::string> parts = factors_of(text);
  if (parts.size() != 2) refuse_option(option, text, fmt::format("like {}", example));
  // The real limit is the driver's, which the renderer names.
  const auto side = [&](const std::string& part) {
    const auto number = parse_number(part);
    if (!number || !(*number >= 1 && *number <= INT32_MAX) || *number != static_cast<int>(*number)) {
      refuse_option(option, text, fmt::format("two whole numbers from 1 up, like {}", example));
    }
    return static_cast<int>(*number);
  };
  return {side(parts[0]), side(parts[1])};
}

glm::ivec3 read_grid(std::string_view text) {
  std::vector<std::string> parts = factors_of(text);
  if (parts.size() > 3) refuse_option("--grid", text, "like 64x64x32, or 128x72 for one slice");
  parts.resize(3, parts.size() == 1 ? std::string(parts[0]) : "1");
  glm::i64vec3 size(0);
  for (int axis = 0; axis < 3; ++axis) {
    const auto number = parse_number(parts[axis]);
    if (!number || !(std::abs(*number) < 1e15) || *number != std::floor(*number)) {
      refuse_option("--grid", text, "whole numbers like 64x64x32, or 128x72 for one slice");
    }
    size[axis] = static_cast<std::int64_t>(*number);
  }
  try {
    check_field_size(size);
  } catch (const InputError& error) {
    throw error.at("--grid");
  }
  return size;
}

std::pair<std::int64_t, std::int64_t> read_frames(std::string_view text) {
  const std::size_t colon = text.find(':');
  if (colon == std::string_view::npos) refuse_option("--frames", text, "like 0:120, for frames 0 to 119");
  const auto frame = [](std::string_view part, std::int64_t otherwise) {
    return part.empty() ? otherwise : checked_whole_number("a frame of --frames", part, 0, kNoLastFrame);
  };
  const std::pair range{frame(text.substr(0, colon), 0), frame(text.substr(colon + 1), kNoLastFrame)};
  if (range.first >= range.second) refuse_option("--frames", text, "A:B with A below B, since B is left out");
  return range;
}

Setting read_setting(std::string_view text) {
  const std::size_t equals = text.find('=');
  if (equals == std::string_view::npos) refuse_option("--set", text, "KEY=VALUE, like particles.count=10000");
  const std::string key = lower_case(trimmed(text.substr(0, equals)));
  if (key == "seed") throw InputError("--set", "the seed is no parameter; use --seed");
  std::string_view value = text.substr(equals + 1);
  // As it stands in a scene file.
  if (value.size() >= 2 && value.starts_with('"') && value.find('"', 1) == value.size() - 1)
    value = value.substr(1, value.size() - 2);
  return {key, std::string(value)};
}

}  // namespace whorl
