// The table: binding rows to members, and finding them by key.
#include <fmt/format.h>

#include <algorithm>

#include "core/error.h"
#include "core/params.h"
#include "core/text.h"

namespace whorl {
namespace {

constexpr int kLongestPath = 4096;

/// The double that is spelled like this float, so that 0.1f is saved as 0.1.
double as_written(float number) { return parse_number(number_text(number)).value_or(number); }

/// "start_speed" becomes "Start speed".
std::string label_from(std::string_view key) {
  std::string words(key.substr(key.rfind('.') + 1));
  std::replace(words.begin(), words.end(), '_', ' ');
  words[0] = static_cast<char>(words[0] - 'a' + 'A');
  return words;
}

}  // namespace

Param& ParamTable::add_row(std::string_view key, Param::Kind kind, std::function<Value()> get,
                           std::function<void(const Value&)> set) {
  Param row;
  row.info_.key = key;
  row.info_.kind = kind;
  row.info_.label = label_from(key);
  row.initial_ = get();
  row.get_ = std::move(get);
  row.set_ = std::move(set);
  if (const Param* count = open_record_.count) {
    row.info_.list = count->info_.list;
    row.info_.record = open_record_.index;
    row.info_.key = fmt::format("{}.{}.{}", count->info_.list, open_record_.index, key);
    row.list_count_ = count->list_count_;
    row.shown_if([count] { return count->shown(); });
  }
  Param& added = rows_.emplace_back(std::move(row));
  if (!by_key_.emplace(added.info_.key, &added).second) throw std::logic_error(added.info_.key + " is declared twice");
  return added;
}

Param& ParamTable::add(std::string_view key, bool& member) {
  return add_row(
      key, Param::Kind::kSwitch, [&member] { return member; },
      [&member](const Value& value) { member = std::get<bool>(value); });
}

Param& ParamTable::add(std::string_view key, int& member) {
  return add_row(
      key, Param::Kind::kInteger, [&member] { return static_cast<double>(member); },
      [&member](const Value& value) { member = static_cast<int>(std::get<double>(value)); });
}

Param& ParamTable::add(std::string_view key, float& member) {
  return add_row(
      key, Param::Kind::kNumber, [&member] { return as_written(member); },
      [&member](const Value& value) { member = static_cast<float>(std::get<double>(value)); });
}

Param& ParamTable::add_components(std::string_view key, std::span<float> members) {
  const auto get = [members] {
    std::vector<double> components;
    for (const float member : members) components.push_back(as_written(member));
    return components;
  };
  return add_row(key, Param::Kind::kVector, get, [members](const Value& value) {
    const auto& components = std::get<std::vector<double>>(value);
    for (std::size_t i = 0; i < members.size(); ++i) members[i] = static_cast<float>(components[i]);
  });
}

Param& ParamTable::add(std::string_view key, glm::vec2& member) { return add_components(key, {&member[0], 2}); }
Param& ParamTable::add(std::string_view key, glm::vec3& member) { return add_components(key, {&member[0], 3}); }

Param& ParamTable::add(std::string_view key, Colour& member) {
  return add_row(
      key, Param::Kind::kColour, [&member] { return member.text(); },
      [&member](const Value& value) { member = Colour::parse(std::get<std::string>(value)).value(); });
}

Param& ParamTable::add(std::string_view key, Stops& member) {
  return add_row(
      key, Param::Kind::kColours, [&member] { return stops_text(member); },
      [&member](const Value& value) { member = parse_stops(std::get<std::string>(value)).value(); });
}

Param& ParamTable::add_text(std::string_view key, std::string& member, int most_characters) {
  const auto set = [&member](const Value& value) { member = std::get<std::string>(value); };
  const auto get = [&member] { return member; };
  return add_row(key, Param::Kind::kText, get, set).range(0, most_characters);
}

Param& ParamTable::add_formula(std::string_view key, std::string& member, int most_characters,
                               void (*check)(std::string_view)) {
  Param& row = add_text(key, member, most_characters);
  row.info_.kind = Param::Kind::kFormula;
  row.check_ = check;
  return row;
}

Param& ParamTable::add_path(std::string_view key, FileRef& member, std::vector<std::string> extensions) {
  const auto set = [&member](const Value& value) { member = std::get<FileRef>(value); };
  const auto get = [&member] { return member; };
  Param& row = add_row(key, Param::Kind::kPath, get, set).range(0, kLongestPath);
  row.info_.choices = std::move(extensions);
  return row;
}

Param& ParamTable::add_choice(std::string_view key, std::vector<std::string> names, const std::function<int()>& get,
                              const std::function<void(int)>& set) {
  Param& row = add_row(
      key, Param::Kind::kChoice, [names, get] { return names.at(get()); },
      [names, set](const Value& value) {
        set(static_cast<int>(std::find(names.begin(), names.end(), std::get<std::string>(value)) - names.begin()));
      });
  row.info_.choices = std::move(names);
  return row;
}

Param& ParamTable::add_count(std::string_view key, int& count, int capacity,
                             const std::function<void(int)>& clear_slot) {
  Param& row = add(fmt::format("{}.count", key), count).range(0, capacity);
  row.set_ = [&count, clear_slot](const Value& value) {
    const int wanted = static_cast<int>(std::get<double>(value));
    for (int slot = wanted; slot < count; ++slot) clear_slot(slot);
    count = wanted;
  };
  row.info_.list = key;
  row.list_count_ = &count;
  return row;
}

void ParamTable::shown_if(const std::function<bool()>& condition, const std::function<void()>& declare) {
  const std::size_t first = rows_.size();
  declare();
  for (std::size_t i = first; i < rows_.size(); ++i) rows_[i].shown_if(condition);
}

void ParamTable::draws_only(const std::function<void()>& declare) {
  const std::size_t first = rows_.size();
  declare();
  for (std::size_t i = first; i < rows_.size(); ++i) rows_[i].draws_only();
}

Setting ParamTable::set(std::string_view key, const Value& value) {
  const Param& row = at(key);
  row.set_(row.checked(value));
  if (!row.exists()) *row.list_count_ = row.info_.record + 1;
  return {row.info_.key, row.get()};
}

const Param* ParamTable::find(std::string_view key) const {
  const auto found = by_key_.find(lower_case(trimmed(key)));
  return found == by_key_.end() ? nullptr : found->second;
}

const Param& ParamTable::at(std::string_view key) const {
  if (const Param* row = find(key)) return *row;
  std::vector<std::string> keys;
  for (const Param& row : rows_) keys.push_back(row.info_.key);
  const std::string hint = suggestion(key, keys);
  throw InputError("", "unknown key " + in_quotes(key) + (hint.empty() ? "; `whorl list MODE` lists the keys" : hint));
}

std::vector<Setting> ParamTable::settings() const {
  std::vector<Setting> all;
  for (const Param& row : rows_) {
    if (row.exists()) all.push_back({row.info_.key, row.get()});
  }
  return all;
}

}  // namespace whorl
