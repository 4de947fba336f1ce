#include "core/version.h"

namespace whorl {

std::string_view version() { return WHORL_VERSION; }

}  // namespace whorl
