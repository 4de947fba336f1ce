#pragma once

#include <glm/vec2.hpp>
#include <optional>
#include <span>
#include <string>

#include "core/vector_field.h"
#include "modes/silk/flow.h"
#include "modes/silk/shaping.h"

namespace whorl::silk {

/// The field that `field.file` names, and where it stands in the world. With no file it is a still cube.
class FieldFile {
 public:
  /// Reads the file if the path has changed. Throws InputError, having changed nothing.
  void load(const std::string& path);

  /// A field with its score by `whorl inspect`.
  struct Version {
    VectorField field{.size = {1, 1, 1}, .vectors = {glm::vec3(0)}};
    std::optional<double> divergence;
  };
  /// As read, or without its divergent part. The first call for that does the solve.
  const Version& version(bool repaired);
  [[nodiscard]] double rms_speed() const { return rms_speed_; }

  /// The file's own box, with some depth if it is a single slice. One too vast, tiny or far off to draw is scaled to
  /// ±1.
  [[nodiscard]] Box solid_box() const;
  /// The same shape, as large as fits in the middle of the stage.
  [[nodiscard]] Box flat_box(glm::vec2 stage) const;
  [[nodiscard]] glm::dvec3 extent() const;

 private:
  std::string path_;
  Version as_read_;
  std::optional<Version> repaired_;
  double rms_speed_ = 0;
};

/// A sampled field, interpolated trilinearly as game engines do. A flat world shows its middle slice.
class FileFlow : public Flow {
 public:
  /// The file and the pushes are borrowed.
  void update(FieldFile& file, bool repaired, const World& world, float speed, std::span<const Push> pushes);
  void velocity(const Inputs& points, std::size_t count, const Outputs& velocities) const override;
  void measure(Readouts& readouts, int view) const override;

 private:
  const FieldFile::Version* version_ = nullptr;
  std::span<const Push> pushes_;
  glm::vec3 cells_per_unit_{0};
  double gain_ = 1;
};

}  // namespace whorl::silk
