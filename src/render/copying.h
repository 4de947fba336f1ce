#pragma once

#include "render/program.h"

// Copies that stretch, and copies to the window.
namespace whorl {

/// Copies by drawing a triangle, since a blit fails if the driver forces multisampling on the window.
class Copier {
 public:
  /// Into the framebuffer that is bound, stretched smoothly. A source of negative height is turned over.
  void copy(const gl::Texture& from, gl::Rect source, gl::Rect destination, gl::Blend how = gl::Blend::kReplace);
  /// The same, into the window, which is left bound. With a share under 1, it is mixed with what is there.
  void show(const gl::Target& from, gl::Rect source, gl::Rect place, float share = 1);

  /// The format that is quickest to show: kBytes, or the same with red and blue exchanged.
  [[nodiscard]] gl::Format window_format() const;

 private:
  /// Whether the window is a software renderer's, which copies like formats many times as fast as it draws.
  static bool window_takes_blits();

  bool blits_ = window_takes_blits();
  gl::Variants program_{"copy"};
  gl::FullScreenTriangle triangle_;
};

/// Shows a picture that is in memory.
class ImageViewer {
 public:
  /// Call when the picture has changed.
  void forget() { current_ = false; }
  void show(const Image& picture, gl::Rect place, float share);

 private:
  Copier copier_;
  Image shrunk_, swapped_;
  std::optional<gl::Target> shown_;
  bool current_ = false;
};

}  // namespace whorl
