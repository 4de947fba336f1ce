#include "scene/keyframes.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/error.h"
#include "core/text.h"

namespace whorl {
namespace {

double between(double from, double to, double share) {
  return std::clamp(from + (to - from) * share, std::min(from, to), std::max(from, to));
}

Stops stops_of(const Value& value) { return parse_stops(std::get<std::string>(value)).value(); }

Value value_between(const Value& from, const Value& to, double share, Param::Kind kind) {
  if (const auto* number = std::get_if<double>(&from)) {
    const double exact = between(*number, std::get<double>(to), share);
    return kind == Param::Kind::kInteger ? std::round(exact) : exact;
  }
  if (kind == Param::Kind::kVector) {
    std::vector<double> components = std::get<std::vector<double>>(from);
    for (std::size_t i = 0; i < components.size(); ++i)
      components[i] = between(components[i], std::get<std::vector<double>>(to)[i], share);
    return components;
  }
  Stops colours = stops_of(from);
  const Stops targets = stops_of(to);
  for (int i = 0; i < colours.count; ++i) {
    glm::ivec3 levels = colours.slots[i].levels();
    for (int c = 0; c < 3; ++c)
      levels[c] = static_cast<int>(std::lround(between(levels[c], targets.slots[i].levels()[c], share)));
    colours.slots[i] = Colour::from_levels(levels);
  }
  return stops_text(colours);
}

}  // namespace

const std::vector<std::string>& ease_names() {
  static const std::vector<std::string> names{"smooth", "linear", "step"};
  return names;
}

Ease read_ease(std::string_view key, std::string_view text) {
  const auto found = std::ranges::find(ease_names(), lower_case(trimmed(text)));
  if (found == ease_names().end())
    throw InputError("", fmt::format("{} is {}, but must be {}", key, in_quotes(text), either_of(ease_names())));
  return static_cast<Ease>(found - ease_names().begin());
}

// Between keyframes at t₀ and t₁, with u = (t − t₀) / (t₁ − t₀):
//   value = v₀ + (v₁ − v₀) · e(u),   e = u for linear, u² (3 − 2u) for smooth, and 0 for step
Value Animation::at(double seconds, const Param::Info& row, const Sound& sound) const {
  if (follows) seconds = sound[*follows];
  const auto next = std::ranges::upper_bound(keyframes, seconds, {}, &Keyframe::seconds);
  if (next == keyframes.begin()) return next->value;
  const Keyframe& last = *std::prev(next);
  if (next == keyframes.end() || ease == Ease::kStep) return last.value;
  const double u = (seconds - last.seconds) / (next->seconds - last.seconds);
  return value_between(last.value, next->value, ease == Ease::kLinear ? u : u * u * (3 - 2 * u), row.kind);
}

void Animation::put(Keyframe keyframe) {
  const auto place = std::ranges::lower_bound(keyframes, keyframe.seconds, {}, &Keyframe::seconds);
  if (place != keyframes.end() && place->seconds == keyframe.seconds) {
    *place = std::move(keyframe);
  } else {
    keyframes.insert(place, std::move(keyframe));
  }
}

std::optional<std::string> why_not_animated(const Param::Info& row) {
  using enum Param::Kind;
  if (row.restarts) return "a change to it restarts the simulation";
  if (!row.list.empty() && row.record < 0) return "it is the length of a list";
  const auto is = [](const std::string& kind) {
    return "it is " + kind + ", and only numbers, vectors and colours have values in between";
  };
  switch (row.kind) {
    case kSwitch: return is("a switch");
    case kChoice: return is("a choice");
    case kText: return is("text");
    case kFormula: return "it is a formula; use t in it, or animate a, b or c";
    case kPath: return is("a file");
    default: return std::nullopt;
  }
}

Animation checked(const Animation& animation, const ParamTable& params) {
  const Param& row = params.at(animation.key);
  Animation valid{row.info().key, animation.keyframes, animation.ease, animation.follows};
  const auto refuse = [&](const std::string& cause) { throw InputError("", valid.key + cause); };
  if (const auto reason = why_not_animated(row.info()))
    refuse((valid.follows ? " cannot follow a channel, since " : " cannot have keyframes, since ") + *reason);
  if (valid.keyframes.empty() || valid.keyframes.size() > kMostKeyframes)
    refuse(fmt::format(" must have from 1 to {} keyframes", kMostKeyframes));
  for (Keyframe& keyframe : valid.keyframes) {
    if (!(keyframe.seconds >= 0 && keyframe.seconds <= kLatestKeyframe))
      refuse(fmt::format(" has a keyframe at {} s, but times must be from 0 to {}", keyframe.seconds, kLatestKeyframe));
    keyframe.value = row.checked(keyframe.value);
    if (row.info().kind == Param::Kind::kColours &&
        stops_of(keyframe.value).count != stops_of(valid.keyframes.front().value).count)
      refuse(
          valid.follows
              ? " must have the same number of colours at both ends of its range"
              : " must have the same number of colours in each keyframe; delete its keyframes to change that number");
  }
  std::ranges::stable_sort(valid.keyframes, {}, &Keyframe::seconds);
  const auto twice = std::ranges::adjacent_find(valid.keyframes, {}, &Keyframe::seconds);
  if (twice != valid.keyframes.end()) refuse(fmt::format(" has two keyframes at {} s", twice->seconds));
  return valid;
}

bool animate(const std::vector<Animation>& animations, double seconds, ParamTable& params, const Sound& sound) {
  bool changed = false;
  for (const Animation& animation : animations) {
    const Param& row = params.at(animation.key);
    if (!row.exists()) continue;
    const Value before = row.get();
    changed = params.set(animation.key, animation.at(seconds, row.info(), sound)).value != before || changed;
  }
  return changed;
}

const Animation* animation_of(const std::vector<Animation>& animations, std::string_view key) {
  const auto found = std::ranges::find(animations, key, &Animation::key);
  return found == animations.end() ? nullptr : &*found;
}

}  // namespace whorl
