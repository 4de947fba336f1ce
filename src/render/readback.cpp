#include "render/readback.h"

#include <algorithm>
#include <stdexcept>
#include <vector>

namespace whorl {
void Readback::start(GLuint framebuffer, Size size, bool deep) {
  if (started_ - finished_ == transfers_.size()) throw std::logic_error("two pictures are already being read");
  Transfer& transfer = transfers_[started_++ % transfers_.size()];
  glBindBuffer(GL_PIXEL_PACK_BUFFER, transfer.buffer);
  if (transfer.size != size || transfer.deep != deep) {
    glBufferData(GL_PIXEL_PACK_BUFFER, GLsizeiptr{deep ? 16 : 4} * size.width * size.height, nullptr, GL_STREAM_READ);
  }
  transfer.size = size;
  transfer.deep = deep;
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glReadPixels(0, 0, size.width, size.height, GL_RGBA, deep ? GL_FLOAT : GL_UNSIGNED_BYTE, nullptr);
  glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
}

bool Readback::finish(Image& image) {
  if (finished_ == started_) return false;
  const Transfer& transfer = transfers_[finished_++ % transfers_.size()];
  image.resize(transfer.size);
  image.fine.resize(transfer.deep ? image.rgba.size() : 0);
  glBindBuffer(GL_PIXEL_PACK_BUFFER, transfer.buffer);
  const auto [width, height] = image.size;
  if (transfer.deep) {
    std::vector<glm::vec4> row(width);
    const auto row_bytes = static_cast<GLsizeiptr>(width * sizeof(glm::vec4));
    for (int y = 0; y < height; ++y) {
      glGetBufferSubData(GL_PIXEL_PACK_BUFFER, y * row_bytes, row_bytes, row.data());
      for (int x = 0; x < width; ++x) image.set_value(static_cast<std::size_t>(height - 1 - y) * width + x, row[x]);
    }
  } else {
    glGetBufferSubData(GL_PIXEL_PACK_BUFFER, 0, std::ssize(image.rgba), image.rgba.data());
    for (int y = 0; y < height / 2; ++y)
      std::swap_ranges(image.pixel(0, y), image.pixel(0, y + 1), image.pixel(0, height - 1 - y));
  }
  glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
  return true;
}

}  // namespace whorl
