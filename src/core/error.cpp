#include "core/error.h"

#include <filesystem>
#include <new>

namespace whorl {

std::string in_plain_words(const std::exception& error) {
  if (dynamic_cast<const std::bad_alloc*>(&error) != nullptr ||
      dynamic_cast<const std::length_error*>(&error) != nullptr)
    return "out of memory; try fewer particles, a coarser grid or a smaller picture";
  if (const auto* of_file = dynamic_cast<const std::filesystem::filesystem_error*>(&error))
    return (of_file->path1().empty() ? "a file" : of_file->path1().string()) + ": " + of_file->code().message();
  if (const auto* of_system = dynamic_cast<const std::system_error*>(&error))
    return "the system refused a request: " + of_system->code().message();
  // Whorl's own runtime_errors are written for users. Any other exception is a bug, whose text would not help them.
  if (dynamic_cast<const std::runtime_error*>(&error) != nullptr) return error.what();
  return "Whorl met a fault of its own, and could not finish this";
}

}  // namespace whorl
