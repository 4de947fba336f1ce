#include "scene/upgrade.h"

#include <algorithm>
#include <cmath>

#include "core/text.h"
#include "core/units.h"
#include "materials/lives.h"
#include "shapes/shape_list.h"

namespace whorl {
namespace {

using namespace std::string_literals;

/// The node of a key such as "emitters.0.position", whether the file spells it with tables, lists or dots.
TomlNode* node_of(TomlNode& table, std::string_view key) {
  for (std::size_t i = 0; i < table.items.size(); ++i) {
    TomlNode& item = table.items[i];
    const std::string name = table.kind == TomlNode::Kind::kArray ? std::to_string(i) : item.key;
    if (key == name) return &item;
    if (!key.starts_with(name + ".")) continue;
    if (TomlNode* found = node_of(item, key.substr(name.size() + 1))) return found;
  }
  return nullptr;
}

/// A value as a choice is spelled: trimmed, and in lower case. Empty for no node.
std::string word_of(const TomlNode* node) { return node ? lower_case(trimmed(value_text(node->value))) : ""; }

/// Gives a segment this value, unless it has the key. It goes first, so that the file's own keys are set after it.
void supply(TomlNode& segment, const std::string& key, Value value) {
  if (node_of(segment, key) == nullptr)
    segment.items.insert(segment.items.begin(), {.key = key, .line = segment.line, .value = std::move(value)});
}

/// Whether a row of take.changes, [tick, key, value], is for this key.
bool is_change_of(const TomlNode& row, std::string_view key) {
  return row.items.size() == 3 && word_of(&row.items[1]) == key;
}

struct OldDefault {
  /// Empty for every mode.
  std::string mode;
  Setting setting;
};

void supply_defaults(TomlNode& segment, const std::vector<OldDefault>& defaults) {
  const std::string mode = word_of(segment.find("mode"));
  for (const auto& [its_mode, setting] : defaults) {
    if (its_mode.empty() || its_mode == mode) supply(segment, setting.key, setting.value);
  }
}

/// What format 1 did where it had no such key, or another default.
const std::vector<OldDefault>& format_1_defaults() {
  static const std::vector<OldDefault> defaults = {{"", {"render.tone", "film"s}},
                                                   {"", {"stage.least", 0.0}},
                                                   {"silk", {"stir.light", 0.0}},
                                                   {"silk", {"stir.wipe", 0.0}},
                                                   {"smoke", {"puff.growth", 1.0035}},
                                                   {"smoke", {"picture.shading", "sprites"s}},
                                                   {"smoke", {"picture.rows", 300.0}},
                                                   {"smoke", {"air.wind", "2,-0.55"s}},
                                                   {"smoke", {"emitters.0.position", "0.2,1.03"s}},
                                                   {"smoke", {"drag.smoke", 0.0}},
                                                   {"smoke", {"drag.strength", 1.3}},
                                                   {"globe", {"snow.flurries", 0.0}},
                                                   {"surface", {"particles.release", 0.12}},
                                                   {"surface", {"particles.burst", 0.0}}};
  return defaults;
}

/// In format 1, leaves kept clear of solids and other puffs did not, through every change of shape.
void make_leaves_solid(TomlNode& segment) {
  if (node_of(segment, "puff.solid") != nullptr) return;
  bool solid = word_of(node_of(segment, "picture.shape")) == "leaf";
  supply(segment, "puff.solid", solid);
  TomlNode* changes = node_of(segment, "take.changes");
  if (changes == nullptr) return;
  std::vector<TomlNode> rows;
  bool follows = true;
  for (TomlNode& row : changes->items) {
    rows.push_back(row);
    follows = follows && !is_change_of(row, "puff.solid");
    if (!follows || !is_change_of(row, "picture.shape") || (word_of(&row.items[2]) == "leaf") == solid) continue;
    row.items[1].value = "puff.solid"s;
    row.items[2].value = solid = !solid;
    rows.push_back(row);
  }
  changes->items = std::move(rows);
}

/// Format 1 warmed the surface up for as long as its trails were: a whole number of their 24 or fewer segments.
void warm_up_for_trails(TomlNode& segment) {
  std::string length = word_of(node_of(segment, "trail.length"));
  std::ranges::replace(length, ',', '.');
  const double seconds = parse_number(length).value_or(3.2);
  if (!(seconds >= 0 && seconds <= 5)) return;
  const int ticks = whole_ticks(static_cast<float>(seconds));
  const int per_segment = std::max(1, (ticks + 23) / 24);
  supply(segment, "surface.warm_up", std::round(100 * seconds_at(ticks - ticks % per_segment)) / 100);
}

void from_1_to_2(TomlNode& segment) {
  const std::string mode = word_of(segment.find("mode"));
  supply_defaults(segment, format_1_defaults());
  if (mode == "smoke") make_leaves_solid(segment);
  if (mode == "surface") warm_up_for_trails(segment);
}

void upgrade_formulas(TomlNode& segment) {
  const auto rewrite = [](TomlNode* node) {
    if (auto* text = node ? std::get_if<std::string>(&node->value) : nullptr) *text = upgraded_formula(*text);
  };
  TomlNode* changes = node_of(segment, "take.changes");
  for (const char* key : {"formula.x", "formula.y", "formula.z", "formula.stream"}) {
    rewrite(node_of(segment, key));
    if (changes == nullptr) continue;
    for (TomlNode& row : changes->items) {
      if (is_change_of(row, key)) rewrite(&row.items[2]);
    }
  }
}

/// Format 2 shortened the warm-up of a costly scene. Now only auto_warm_up does that, so the key is renamed.
void make_warm_up_automatic(TomlNode& segment) {
  for (const char* key : {"smoke.warm_up", "surface.warm_up"}) {
    if (TomlNode* node = node_of(segment, key)) node->key.insert(node->key.rfind("warm_up"), "auto_");
  }
}

/// Format 2 set Swirl's words from left to right, with a box for each character that Inter lacks. A recorded run needs
/// its letters in those places.
void keep_boxes_for_letters(TomlNode& segment) {
  const auto beyond_ascii = [](const TomlNode* words) {
    return std::ranges::any_of(word_of(words), [](char c) { return (c & 0x80) != 0; });
  };
  const TomlNode* changes = node_of(segment, "take.changes");
  const bool changed = changes != nullptr && std::ranges::any_of(changes->items, [&](const TomlNode& row) {
                         return is_change_of(row, "text.words") && beyond_ascii(&row.items[2]);
                       });
  if (node_of(segment, "take.hash") != nullptr && (changed || beyond_ascii(node_of(segment, "text.words"))))
    supply(segment, "text.any_script", false);
}

/// In format 2 a picture kept its colours and its background unless the file said otherwise.
void keep_colours_of_pictures(TomlNode& segment) {
  for (int shape = 0; shape < kMostShapes; ++shape) {
    if (!word_of(node_of(segment, shape_key(shape, "file"))).empty())
      supply(segment, shape_key(shape, "own_colours"), true);
  }
}

const std::vector<OldDefault>& format_2_defaults() {
  static const std::vector<OldDefault> defaults = {{"silk", {"fluid.advection", "maccormack"s}},
                                                   {"silk", {"fluid.confinement", 0.3}},
                                                   {"silk", {"fluid.forces", false}},
                                                   {"smoke", {"fluid.advection", "maccormack"s}},
                                                   {"smoke", {"fluid.confinement", 2.0}},
                                                   {"globe", {"fluid.advection", "maccormack"s}},
                                                   {"globe", {"fluid.confinement", 0.5}},
                                                   {"globe", {"snow.flurries", 1.0}},
                                                   {"dye", {"fluid.advection", "maccormack"s}},
                                                   {"dye", {"fluid.confinement", 2.5}},
                                                   {"dye", {"fluid.forces", false}},
                                                   {"dye", {"fluid.viscosity", 4.0}},
                                                   {"dye", {"dye.conserve", false}}};
  return defaults;
}

void from_2_to_3(TomlNode& segment, std::vector<std::string>& notes) {
  supply_defaults(segment, format_2_defaults());
  if (word_of(segment.find("mode")) == "swirl") keep_boxes_for_letters(segment);
  upgrade_formulas(segment);
  make_warm_up_automatic(segment);
  keep_colours_of_pictures(segment);
  // The input of a run of over ten minutes was left out, and this key said so.
  if (TomlNode* take = node_of(segment, "take")) {
    if (word_of(take->find("dropped")) == "true")
      notes.emplace_back("holds just the settings: the Whorl that made it kept no run of over ten minutes.");
    std::erase_if(take->items, [](const TomlNode& item) { return item.key == "dropped"; });
  }
}

}  // namespace

std::vector<std::string> upgrade(TomlNode& document, int format) {
  std::vector<std::string> notes;
  if (format == kSceneFormat) return notes;
  const auto upgrade_segment = [&](TomlNode& segment) {
    if (format == 1) from_1_to_2(segment);
    from_2_to_3(segment, notes);
  };
  upgrade_segment(document);
  if (TomlNode* later = node_of(document, "then")) std::ranges::for_each(later->items, upgrade_segment);
  // Only 1.0.0 wrote no version key.
  supply(document, "version", "1.0.0"s);
  return notes;
}

}  // namespace whorl
