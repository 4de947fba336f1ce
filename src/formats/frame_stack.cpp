#include "formats/frame_stack.h"

#include <fmt/format.h>

#include <limits>

#include "formats/png.h"

namespace whorl {

void FrameStack::push(const Image& frame) {
  std::string bytes = encode_png(frame);
  const std::int64_t length = std::ssize(bytes);
  bytes.append(reinterpret_cast<const char*>(&length), sizeof length);
  try {
    file_.write(bytes);
    file_.flush();
  } catch (const std::runtime_error& error) {
    stop_if_interrupted();
    throw std::runtime_error(
        fmt::format("{}\nA reversed film's frames wait on disk until the last is drawn, and {} of them took {} MiB. "
                    "Numbered PNG frames need no such room.",
                    error.what(), frames_, static_cast<std::size_t>(end_) / kMebibyte));
  }
  end_ += std::ssize(bytes);
  ++frames_;
}

void FrameStack::read_backward(char* bytes, std::int64_t count) {
  end_ -= count;
  if (!reader_.seekg(end_).read(bytes, static_cast<std::streamsize>(count)))
    throw std::runtime_error(name_ + ": cannot read back its frames from " + file_.draft().string());
}

Image FrameStack::pop() {
  if (!reader_.is_open()) reader_.open(file_.draft(), std::ios::binary);
  std::int64_t length = 0;
  read_backward(reinterpret_cast<char*>(&length), sizeof length);
  std::string bytes(static_cast<std::size_t>(length), '\0');
  read_backward(bytes.data(), length);
  --frames_;
  return decode_png(bytes, name_, std::numeric_limits<int>::max());
}

}  // namespace whorl
