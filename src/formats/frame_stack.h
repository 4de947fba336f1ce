#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>

#include "core/image.h"
#include "formats/files.h"

namespace whorl {

/// Eight-bit frames that wait on disk and come back last first, unchanged. Its memory does not grow with their number.
/// The file is a draft that is never committed, so it goes with this object, or at the next run after a kill.
class FrameStack {
 public:
  /// For the film of this name. Throws InputError if its folder cannot be written to.
  explicit FrameStack(const std::filesystem::path& film) : name_(film.string()), file_(film, OutputFile::Working()) {}

  /// These throw std::runtime_error, for a full disk say. No push may follow a pop.
  void push(const Image& frame);
  Image pop();

  [[nodiscard]] std::int64_t size() const { return frames_; }

 private:
  void read_backward(char* bytes, std::int64_t count);

  std::string name_;
  /// Each frame is a PNG, and then the length of that.
  OutputFile file_;
  // After the file, since Windows cannot remove one that is open.
  std::ifstream reader_;
  std::int64_t frames_ = 0, end_ = 0;
};

}  // namespace whorl
