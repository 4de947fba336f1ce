#pragma once

#include <string>
#include <string_view>

#include "scene/take.h"

// What follows take= in a link.
namespace whorl {

/// Deflated, in letters that an address may hold.
std::string packed_bytes(std::string_view bytes);

/// Throws InputError if it has a file that cannot go inside.
std::string packed_take(Take take);
/// Throws InputError. It reads no file, but the take may name some.
Take unpacked_take(std::string_view packed);

}  // namespace whorl
