#include "modes/registry.h"

#include "core/error.h"
#include "core/text.h"
#ifdef WHORL_HAS_silk
#include "modes/silk/silk.h"
#endif
#ifdef WHORL_HAS_smoke
#include "modes/smoke/smoke.h"
#endif
#ifdef WHORL_HAS_swirl
#include "modes/swirl/swirl.h"
#endif
#ifdef WHORL_HAS_globe
#include "modes/globe/globe.h"
#endif
#ifdef WHORL_HAS_surface
#include "modes/surface/surface.h"
#endif

namespace whorl {

std::span<const ModeEntry> modes() {
  static const std::vector<ModeEntry> all = {
#ifdef WHORL_HAS_silk
      {"silk", "Strands in curl noise, plain noise or a real fluid", make_silk},
#endif
#ifdef WHORL_HAS_smoke
      {"smoke", "Puffs whirled by unseen vortices", make_smoke},
#endif
#ifdef WHORL_HAS_swirl
      {"swirl", "Sprites that drift and spin after the pointer", make_swirl},
#endif
#ifdef WHORL_HAS_globe
      {"globe", "A snow globe with a 3D fluid inside", make_globe},
#endif
#ifdef WHORL_HAS_surface
      {"surface", "Streams over a landscape of noise", make_surface},
#endif
  };
  return all;
}

std::vector<std::string> mode_names() {
  std::vector<std::string> names;
  for (const ModeEntry& entry : modes()) names.emplace_back(entry.name);
  return names;
}

const ModeEntry& mode_named(std::string_view name) {
  const std::string wanted = lower_case(trimmed(name));
  for (const ModeEntry& entry : modes()) {
    if (entry.name == wanted) return entry;
  }
  const std::vector<std::string> names = mode_names();
  throw InputError("", "mode is " + in_quotes(name) + ", but must be " + either_of(names) + suggestion(name, names));
}

}  // namespace whorl
