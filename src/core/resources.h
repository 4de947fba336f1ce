#pragma once

#include <string_view>
#include <vector>

namespace whorl {

/// A file embedded at build time, named by its path in the source tree ("shaders/finish.frag"). The fonts are
/// "fonts/Inter-Regular" and "fonts/Inter-SemiBold".
struct Resource {
  std::string_view name;
  std::string_view bytes;
};

/// Throws std::logic_error if there is none of that name.
std::string_view resource(std::string_view name);

/// Every resource whose name starts with `prefix`, in the order of their names.
std::vector<Resource> resources_under(std::string_view prefix);

/// The version of Whorl, such as "2.0.0".
std::string_view version();

}  // namespace whorl
