#pragma once

#include <string_view>

namespace whorl {

std::string_view version();

}  // namespace whorl
