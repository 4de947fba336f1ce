#pragma once

#include <array>

#include "render/gl.h"

namespace whorl {

/// Brings pictures back from the driver without waiting for them: two may be on their way at once.
class Readback {
 public:
  /// 0 is the window. A deep picture is drawn as floats, and read as 16 bits a channel.
  void start(GLuint framebuffer, Size size, bool deep = false);
  /// Gives the older picture. False if none was started.
  bool finish(Image& image);

 private:
  struct Transfer {
    gl::Buffer buffer;
    Size size;
    bool deep = false;
  };

  std::array<Transfer, 2> transfers_;
  std::size_t started_ = 0, finished_ = 0;
};

}  // namespace whorl
