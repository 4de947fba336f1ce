// One parameter: its description, and the checks that a value passes before it is stored.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "core/colour_text.h"
#include "core/error.h"
#include "core/params.h"
#include "core/text.h"

namespace whorl {
namespace {

[[noreturn]] void refuse(const Param::Info& info, const Value& given, std::string_view allowed) {
  const auto* text = std::get_if<std::string>(&given);
  const std::string found = text && !parse_number(*text) ? in_quotes(*text) : value_text(given).substr(0, 80);
  throw InputError("", fmt::format("{} is {}, but must be {}", info.key, found, allowed));
}

std::string range_text(const Param::Info& info) { return fmt::format("from {} to {}", info.min, info.max); }

bool in_range(const Param::Info& info, double number) { return number >= info.min && number <= info.max; }

/// A float cannot hold the square of a smaller number, and lengths are divided by their squares.
double flush_tiny(double number) { return number != 0 && std::abs(number) < 1e-18 ? 0 : number; }

/// Reads a decimal comma too, except where it could as well mark thousands.
std::optional<double> typed_number(const Param::Info& info, const std::string& typed) {
  std::string text(trimmed(typed));
  const std::size_t comma = text.find(',');
  if (comma == std::string::npos) return parse_number(text);
  text[comma] = '.';
  const auto number = parse_number(text);
  if (number && text.size() - comma == 4 && std::abs(*number) >= 1) {
    refuse(info, typed, fmt::format("written without the comma, as {} or {}", *number, std::round(*number * 1000)));
  }
  return number;
}

double checked_number(const Param::Info& info, const Value& given) {
  std::optional<double> number;
  if (const auto* plain = std::get_if<double>(&given)) number = *plain;
  if (const auto* text = std::get_if<std::string>(&given)) number = typed_number(info, *text);
  const bool whole = info.kind == Param::Kind::kInteger;
  if (!number || !in_range(info, *number) || (whole && *number != std::floor(*number))) {
    refuse(info, given, (whole ? "a whole number " : "a number ") + range_text(info));
  }
  return flush_tiny(*number);
}

/// "1,2", "[1, 2]", "1 2" or "1,5; 2,5". What is no number becomes nan.
std::vector<double> typed_components(std::string text) {
  if (text.find(';') != std::string::npos) std::replace(text.begin(), text.end(), ',', '.');
  std::vector<double> components;
  for (const std::string_view word : words_of(text, "[](),; \t"))
    components.push_back(parse_number(word).value_or(NAN));
  return components;
}

std::vector<double> checked_vector(const Param::Info& info, const Value& given, std::size_t length) {
  std::vector<double> components;
  if (const auto* plain = std::get_if<std::vector<double>>(&given)) components = *plain;
  if (const auto* text = std::get_if<std::string>(&given)) components = typed_components(*text);
  if (components.size() != length ||
      !std::all_of(components.begin(), components.end(), [&](double c) { return in_range(info, c); })) {
    refuse(info, given, fmt::format("{} numbers, each {}", length, range_text(info)));
  }
  std::transform(components.begin(), components.end(), components.begin(), flush_tiny);
  return components;
}

std::string checked_choice(const Param::Info& info, const Value& given) {
  std::string word = lower_case(trimmed(value_text(given)));
  std::replace_if(
      word.begin(), word.end(), [](char c) { return c == '_' || c == ' '; }, '-');
  if (std::find(info.choices.begin(), info.choices.end(), word) == info.choices.end()) {
    refuse(info, given, either_of(info.choices) + suggestion(word, info.choices));
  }
  return word;
}

std::string checked_stops(const Param::Info& info, const Value& given) {
  const std::string text = value_text(given);
  if (const auto stops = parse_stops(text); stops && stops->count != 1) return stops_text(*stops);
  std::string hint;
  if (const auto colours = colours_in_text(text)) {
    hint = colours->size() == 1 ? "; this is one colour, " + colours->front().text()
                                : fmt::format("; these are {}", colours->size());
  } else if (lower_case(text).ends_with(".gpl")) {
    hint = "; for a palette's file, use --colours-from";
  }
  refuse(info, given, "two to eight colours like \"#102040,#ff5a1f\", or empty" + hint);
}

std::string checked_text(const Param::Info& info, const Value& given) {
  std::string text = value_text(given);
  const auto characters = decode_utf8(text);
  if (!characters || text.find('\0') != std::string::npos) refuse(info, given, "text in UTF-8");
  if (static_cast<double>(characters->size()) > info.max) {
    refuse(info, given, fmt::format("at most {} characters long", info.max));
  }
  return text;
}

}  // namespace

std::string value_text(const Value& value) {
  if (const auto* on = std::get_if<bool>(&value)) return *on ? "true" : "false";
  if (const auto* number = std::get_if<double>(&value)) return number_text(*number);
  if (const auto* text = std::get_if<std::string>(&value)) return *text;
  if (const auto* file = std::get_if<FileRef>(&value)) return file->path();
  return fmt::format("{}", fmt::join(std::get<std::vector<double>>(value), ","));
}

Value Param::checked(const Value& given) const {
  switch (info_.kind) {
    case Kind::kSwitch:
      if (const auto on = parse_switch(value_text(given))) return *on;
      refuse(info_, given, "true or false");
    case Kind::kColour:
      if (const auto colour = Colour::parse(value_text(given))) return colour->text();
      refuse(info_, given, "a colour like \"#1a2b3c\"");
    case Kind::kColours: return checked_stops(info_, given);
    case Kind::kInteger:
    case Kind::kNumber: return checked_number(info_, given);
    case Kind::kVector: return checked_vector(info_, given, std::get<std::vector<double>>(initial_).size());
    case Kind::kChoice: return checked_choice(info_, given);
    case Kind::kText: return checked_text(info_, given);
    case Kind::kPath:
      return std::holds_alternative<FileRef>(given) ? given : Value(FileRef::on_disk(checked_text(info_, given)));
    case Kind::kFormula: break;
  }
  Value text = checked_text(info_, given);
  try {
    if (text != get()) check_(std::get<std::string>(text));
  } catch (const InputError& error) {
    throw error.at(info_.key);
  }
  return text;
}

bool Param::shown() const {
  return exists() && std::all_of(conditions_.begin(), conditions_.end(), [](const auto& holds) { return holds(); });
}

Param& Param::label(std::string_view words) {
  info_.label = words;
  return *this;
}

Param& Param::help(std::string_view sentence) {
  info_.help = sentence;
  return *this;
}

Param& Param::unit(std::string_view name) {
  info_.unit = name;
  return *this;
}

Param& Param::range(double min, double max) {
  info_.min = min;
  info_.max = max;
  return slider(min, max);
}

Param& Param::slider(double min, double max) {
  info_.slider_min = min;
  info_.slider_max = max;
  return *this;
}

Param& Param::logarithmic() {
  info_.logarithmic = true;
  return *this;
}

// At a thousand turns, a float still holds a thirtieth of a degree.
Param& Param::angle() { return range(-360'000, 360'000).slider(-180, 180).unit("°"); }

Param& Param::primary() {
  info_.primary = true;
  return *this;
}

Param& Param::restarts() {
  info_.restarts = true;
  return *this;
}

Param& Param::draws_only() {
  info_.effect = Effect::kPicture;
  return *this;
}

Param& Param::moves_camera() {
  info_.effect = Effect::kCamera;
  return *this;
}

Param& Param::saved_afresh(FileRef (*write)(const FileRef&)) {
  info_.afresh = write;
  return *this;
}

Param& Param::shown_if(std::function<bool()> condition) {
  conditions_.push_back(std::move(condition));
  return *this;
}

}  // namespace whorl
