#pragma once

#include <string>

#include "core/error.h"

namespace whorl {

/// The message of the InputError that `action` throws.
template <typename Action>
std::string refusal(const Action& action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "(nothing was refused)";
}

}  // namespace whorl
