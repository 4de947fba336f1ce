#pragma once

#include <array>
#include <glm/vec2.hpp>
#include <optional>
#include <span>

#include "core/column.h"
#include "core/draw_list.h"
#include "flows/integrator.h"
#include "shapes/standing_shapes.h"

namespace whorl {

/// The dye at one place: its density ρ, and its place along the palette, from 0 to 1.
struct Dye {
  float density = 0;
  float hue = 0;
  /// For a grid of own colours. Without it, the hue picks one of the grid's inks.
  std::optional<Colour> colour;
};

/// One tick's stretch of a brush's path.
struct DyeStroke {
  glm::vec2 from{0}, to{0};
  float radius = 1;
  Dye dye;
  /// The brush lays this many ribbons side by side, of other densities and hues, which the flow then folds.
  float ribbons = 0;
  float hue_spread = 0;
  /// It is round at `from` too, as where a brush is first put down.
  bool starts = false;
  /// Past `to`, its ribbons run straight on and thin out. Otherwise they curve round its front.
  bool feathered = false;
};

/// The default of `dye.resolution`. A page has one thread and narrow vectors, so it starts with fewer rows.
int usual_dye_rows();

struct DyeRow;

/// Stam's density field on a fine grid over the stage. A flow carries it, and it does not push back. The stage's edges
/// are walls.
class DyeGrid {
 public:
  /// Each cell holds ρ and ρ · hue, so that dyes which mix take the hue between them. A grid of own colours has ρ times
  /// each of sRGB's three channels in place of the second.
  static constexpr int kMostChannels = 4;
  /// Cells that repeat the edge, on every side.
  static constexpr int kMargin = 2;
  static constexpr int kMostColumns = 4096;

  /// Keeps the dye that is there, and does nothing if the grid is already so.
  void shape(glm::vec2 stage, int rows);

  /// With any inks, it becomes a grid of own colours. Changing from one kind to the other clears it.
  void set_inks(const Stops& inks);
  [[nodiscard]] int channels() const { return inks_.count > 0 ? kMostChannels : 2; }

  /// Carries the dye along a flow that has no divergence, keeping its edges sharp. `kept` of it is left afterwards.
  /// A flow that crosses no edge `conserves` it: what one step makes or loses, the next puts right.
  void advect(BatchField velocity, float seconds, float kept, bool conserves = false);
  /// The same for any flow. Dye moves from cell to cell and none is lost, so it piles up where the flow converges.
  void transport(BatchField velocity, float seconds, float kept);

  /// For a flow that crosses the edges, or is too fast for transport(). Clear water comes in, and dye thins where it
  /// spreads.
  void advect_openly(BatchField velocity, float seconds, float kept);
  /// Zooms and pans all the dye. What comes in from past the edges is clear.
  void shift(const StageShift& shift);
  /// These two replace the dye that they cover.
  void paint(const DyeStroke& stroke);
  void fill(FunctionRef<Dye(glm::vec2 point)> dye_at);
  /// Adds this density everywhere, with a hue that runs from left to right.
  void add_evenly(float density);
  void erase(const Shape& shape);
  /// Adds the dye that a source has released during the last `ticks`.
  void soak(const ShapeSource& source, int ticks);

  /// Rounds each cell to steps that are finer than the picture shows. See dye_packing.cpp.
  void round();
  /// A grid that has just been rounded becomes about a sixth of its size, and cannot be used until unpack(). Any
  /// other is left as it is.
  void pack();
  void unpack();

  [[nodiscard]] glm::ivec2 cells() const { return cells_; }
  [[nodiscard]] float cell_size() const { return cell_size_; }
  [[nodiscard]] glm::vec2 centre_of(glm::ivec2 cell) const { return (glm::vec2(cell) + 0.5f) * cell_size_; }
  /// One channel of a row. The next row is stride() floats on.
  [[nodiscard]] std::span<const float> row(int channel, int y) const {
    return {&channels_[channel][index(0, y)], static_cast<std::size_t>(cells_.x)};
  }
  [[nodiscard]] std::ptrdiff_t stride() const { return stride_; }
  /// That of the nearest cell.
  [[nodiscard]] Dye at(glm::vec2 point) const;

  /// The sum of the cells' densities, and what it would be if moving the dye neither made nor lost any.
  [[nodiscard]] double total() const;
  [[nodiscard]] double total_put_in() const { return put_in_; }

 private:
  using Channels = std::array<Column<float>, kMostChannels>;

  [[nodiscard]] std::size_t index(int x, int y) const { return (y + kMargin) * stride_ + kMaxLanes + x; }
  /// Returns the density that it added.
  float blend(int x, int y, const Dye& dye, float share);
  /// Calls visit(x, y) for each cell whose middle is nearer to the rim than `clearance`, or inside it. Returns the sum
  /// of what those calls return.
  template <typename Visit>
  double for_cells_in(const Shape& shape, float clearance, const Visit& visit);
  template <typename Visit>
  void for_cells(glm::vec2 low, glm::vec2 high, const Visit& visit);
  void clear();
  void repeat_edges();
  void sample_motion(BatchField velocity, Integrator integrator, float seconds, glm::vec2 offsets);
  DyeRow row_step(int y, float kept);
  void take_next();

  glm::vec2 stage_{0};
  glm::ivec2 cells_{0};
  float cell_size_ = 1;
  std::ptrdiff_t stride_ = 0;
  Channels channels_;
  Stops inks_;
  double put_in_ = 0;
  /// While dye is conserved: how much there is over put_in_, how much of that was there before, and how much lies on
  /// edges.
  struct Ledger {
    double surplus = 0, forgiven = 0, on_edges = 0;
  };
  std::optional<Ledger> ledger_;
  Scratch<std::vector<glm::dvec2>> row_sums_;
  /// In place of the channels: the code of each band of rows.
  std::vector<Column<std::uint8_t>> packed_;

  /// Where a step is written.
  Scratch<Channels> next_;
  /// The flow's motion along x and y, in cells, for each column of cells and each row of a coarser lattice.
  Scratch<std::array<Column<float>, 2>> motion_;
};

/// The main colours of the first source that has its own, or none.
Stops inks_of(std::span<const ShapeSource> sources);

struct DyeLook {
  /// Multiplies the density.
  float strength = 1;
  /// From 0 for dye that only gives light, to 1 for dye that hides what is behind it. Ink always hides.
  float cover = 0;
  float relief = 1;
  float gloss = 0.5f;
  /// In degrees, anticlockwise from the right.
  float light_direction = 130;
};

/// Adds the keys `picture.strength`, `.cover`, `.relief`, `.gloss` and `.light`, with `prefix` in place of "picture.".
void declare_dye_look(ParamTable& table, DyeLook& look, const std::string& prefix = "picture.");

/// Fills the view's sheet with the dye, lit from its own slope. `velocity` is that of the flow which carries it.
void paint_dye(const DyeGrid& dye, BatchField velocity, const DyeLook& look, View& view);

}  // namespace whorl
