#pragma once

#include <memory>
#include <vector>

#include "core/draw_list.h"
#include "core/image.h"
#include "materials/source_particles.h"
#include "modes/smoke/lighting.h"
#include "modes/smoke/params.h"
#include "modes/smoke/pointer.h"

namespace whorl::smoke {

/// A vector on the stage as a view sees it, with x to the right and y down.
glm::vec2 as_seen(glm::vec3 vector, const Camera& camera);

/// A cloud mixes hues, not colours, so each main colour of a source with its own colours is a cloud to itself.
struct CloudColour {
  std::size_t source = 0;
  int main_colour = 0;

  /// Nothing for smoke in the palette's colours.
  static std::optional<CloudColour> of(const std::optional<SourceColour>& colour, std::span<const ShapeSource> sources);
  friend bool operator==(const CloudColour&, const CloudColour&) = default;
};

/// Gathers puffs into a "cloud" layer, which the renderer lights as one body.
class Cloud {
 public:
  struct Puff {
    /// In stage units.
    Sprite sprite;
    std::uint32_t traits = 0;
    /// From 1 for a new billow to 0 for a spent wisp.
    float youth = 1;
    float heat = 0;
    /// The way that it is drawn out. At a length of 1 it is twice as long as a round puff.
    glm::vec3 stretch{0};
    /// On a flat stage, how far it stands in front of the emitters' smoke, in units. Nothing puts it among that.
    std::optional<float> in_front = std::nullopt;
    /// From 0 to 1: how far it stands clear of the plume's shadow, as smoke does that has just left the pointer.
    float fresh = 0;
  };

  /// Makes room for this many puffs.
  void clear(std::size_t most);
  void add(const Puff& puff) { puffs_.push_back(puff); }
  /// The pointers' puffs of one colour, or those of the palette's.
  void add(const Params& params, std::span<const PointerSmoke> trails, std::span<const ShapeSource> sources,
           std::optional<CloudColour> colour);
  /// The free puffs of one source. If it has colours of its own, only those nearest to that main colour of it.
  void add(const Params& params, const SourceParticles& source_puffs, std::span<const ShapeSource> sources,
           std::size_t source, int main_colour);
  /// `colours` are those of a source's smoke: its picture's own, or none for the palette's.
  void paint(const Params& params, glm::vec3 toward_light, View& view, const std::optional<Stops>& colours = {});

 private:
  struct Placed {
    float nearness;
    PackedSprite sprite;
  };

  Lighting lighting_;
  std::vector<Puff> puffs_;
  std::vector<Placed> drawn_;
};

/// Four by four irregular puffs, made once. Red and green are the slope of each one's billows, about a half; blue is
/// how far a point stands out of the creases between them; and alpha is the density.
const std::shared_ptr<const Image>& puff_atlas();

/// Noise to cut a cloud's puffs from, made once. Red is billows, with creases between them, and green is wisps. Both
/// have a mean of about a half.
const std::shared_ptr<const Image>& cloud_texture();

}  // namespace whorl::smoke
