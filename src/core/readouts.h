#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace whorl {

/// One figure measured from the running simulation. Its texts are literals.
struct Readout {
  /// Its name in `measure --json`.
  std::string_view key;
  std::string_view label;
  std::string_view unit;
  /// One sentence on what it means.
  std::string_view meaning;
  /// Nothing where the figure has no value: null in JSON, and hidden in the window.
  std::optional<double> value;
  /// What a formula or a published table says that it should be. JSON gives it as KEY_expected.
  std::optional<double> expected;
  /// The view that it describes. Keys of the second view are prefixed "right_" in JSON.
  int view = 0;
  /// Left out of the captions in pictures, and folded away in the window.
  bool detail = false;
};

/// A figure for people to read: about three digits, and its unit.
std::string figure_text(double value, std::string_view unit = {});

struct Readouts {
  std::vector<Readout> figures;
  /// Things that the user should know, such as a solve that did not converge.
  std::vector<std::string> notes;

  void add(const Readout& figure) { figures.push_back(figure); }

  void clear() {
    figures.clear();
    notes.clear();
  }

  [[nodiscard]] std::optional<double> value(std::string_view key, int view = 0) const {
    for (const Readout& figure : figures) {
      if (figure.key == key && figure.view == view) return figure.value;
    }
    return std::nullopt;
  }
};

}  // namespace whorl
