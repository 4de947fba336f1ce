#include "modes/overlays.h"

namespace whorl {

void Overlays::describe(Mode& /*mode*/, DrawList& /*list*/) {}

}  // namespace whorl
