#pragma once

#include <cstdint>
#include <glm/vec3.hpp>
#include <initializer_list>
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
  /// Left out of the captions in pictures.
  bool detail = false;
  /// The window opens on these figures, and unfolds to the rest.
  bool headline = false;
  /// If not 0, people see it rounded to a multiple of this, so that a zero does not show as its rounding error.
  double resolution = 0;

  /// Its value or the expected one, for people to read.
  [[nodiscard]] std::string text(double number) const;
};

/// A figure for people to read: about three digits, and its unit.
std::string figure_text(double value, std::string_view unit = {});

struct Readouts {
  std::vector<Readout> figures;
  /// Things that the user should know, such as a solve that did not converge.
  std::vector<std::string> notes;

  void add(const Readout& figure) { figures.push_back(figure); }

  /// Names the figure that matters most for the scene, to be a headline beside the RMS divergence. It is the first of
  /// these that has been added and has a value.
  void open_on(std::initializer_list<std::string_view> keys, int view = 0);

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

/// One row of `export particles`: velocities per second, times in seconds.
struct ParticleRecord {
  glm::vec3 position{0}, velocity{0};
  float age = 0, lifetime = 0, size = 0, alpha = 1, angle = 0;
};

/// One row of `export vortices`: `speed` in rad/s, and `scale` a radius squared.
struct VortexRecord {
  glm::vec3 position{0}, velocity{0};
  float speed = 0, scale = 0, age = 0, lifetime = 0;
  std::uint32_t id = 0;
};

}  // namespace whorl
