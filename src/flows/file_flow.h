#pragma once

#include <glm/vec2.hpp>
#include <memory>
#include <optional>
#include <string>

#include "core/file_ref.h"
#include "core/vector_field.h"
#include "flows/flow.h"
#include "flows/stream_function.h"

namespace whorl {

/// A field, and the relative divergence that `whorl inspect` reports for it.
struct ScoredField {
  VectorField field{.size = {1, 1, 1}, .vectors = {glm::vec3(0)}};
  std::optional<double> divergence;
};

/// The field that `field.file` names, and where it stands in the world. With no file it is a still cube.
class FieldFile {
 public:
  /// Reads the file again if it or `flips_green` has changed. Throws InputError, having changed nothing.
  void load(const FileRef& file, bool flips_green);
  /// See Param::saved_afresh.
  static FileRef afresh(const FileRef& file);

  /// As read, or without its divergent part. The repair is solved on first use.
  std::shared_ptr<const ScoredField> version(bool repaired);
  [[nodiscard]] double rms_speed() const { return rms_speed_; }

  /// The file's own box, with some depth if it is a single slice. One too vast, tiny or far off to draw is scaled to
  /// ±1.
  [[nodiscard]] Box box_3d() const;
  /// The same shape, as large as fits in the middle of the stage.
  [[nodiscard]] Box box_2d(glm::vec2 stage) const;
  [[nodiscard]] glm::dvec3 extent() const;

 private:
  FileRef file_;
  bool flips_green_ = false;
  /// Copies share the samples, which never change.
  std::shared_ptr<const ScoredField> as_read_ = std::make_shared<ScoredField>(), repaired_;
  double rms_speed_ = 0;
};

/// A sampled field, interpolated trilinearly as game engines do. A flat world shows its middle slice.
class FileFlow final : public Flow {
 public:
  void update(FieldFile& file, bool repaired, const World& world, float speed, const Pushes& pushes);
  void velocity(ConstVectors points, std::size_t count, Vectors velocities) const override;
  void measure(Readouts& readouts, int view) const override;

 private:
  std::shared_ptr<const ScoredField> version_;
  Pushes pushes_;
  glm::vec3 cells_per_unit_{0};
  double gain_ = 1;
};

}  // namespace whorl
