#pragma once

#include <emscripten/val.h>

#include <string>

namespace whorl {

/// The page's side of things: `Host` in web/program.ts.
inline emscripten::val host() { return emscripten::val::module_property("host"); }

/// For the page to call with the copy of a file that pick_file asked for.
void take_picked_file(const std::string& path);

}  // namespace whorl
