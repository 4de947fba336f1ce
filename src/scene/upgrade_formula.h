#pragma once

#include <string>
#include <string_view>

namespace whorl {

/// Part of the upgrade from format 2: a formula that gives the same bits as this one gave there, derivatives included.
/// One that is wrong comes back for the reader to refuse.
std::string upgraded_formula(std::string_view typed);

}  // namespace whorl
