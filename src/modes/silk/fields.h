#pragma once

#include "modes/mode.h"
#include "modes/silk/file_flow.h"
#include "modes/silk/fluid_field.h"
#include "modes/silk/noise_flow.h"
#include "modes/silk/params.h"
#include "modes/silk/stirring.h"
#include "modes/silk/strands.h"

namespace whorl::silk {

/// Every field that a view can show, kept in step with the parameters, the time and the pointer.
class Fields {
 public:
  /// Both are borrowed.
  Fields(const SilkParams& params, const Staging& staging) : params_(params), staging_(staging) {}

  void reset(const Start& start);
  /// May throw InputError. True if the world is now another, in which the old particles have no place.
  bool retune();
  void step(const Tick& tick);

  [[nodiscard]] const World& world() const { return world_; }
  [[nodiscard]] const Flow& flow(FieldKind kind) const;
  [[nodiscard]] Surroundings around(FieldKind kind) const;
  [[nodiscard]] Camera camera(std::int64_t tick) const;

 private:
  void shape_world();
  void stir(const Tick& tick);
  void update_flows();

  const SilkParams& params_;
  const Staging& staging_;
  World world_;
  std::uint32_t seed_ = 0;
  NoiseClock clock_;
  Stirring stirring_;
  CurlFlow curl_;
  ChannelsFlow channels_;
  FluidFlow fluid_;
  FieldFile file_;
  FileFlow as_read_, repaired_;
};

}  // namespace whorl::silk
