#pragma once

#include "capture/film_writer.h"

namespace whorl {

/// A FilmWriter on threads, whose calls return only when they are done.
class WaitingWriter {
 public:
  WaitingWriter(const std::filesystem::path& path, const FilmTarget& target) : writer_(executor_, path, target) {}

  void add(Image frame) {
    while (!writer_.has_room(1)) continue;
    writer_.add({std::move(frame)});
  }
  void finish() {
    while (!writer_.finish(1)) continue;
  }

 private:
  Executor executor_;
  FilmWriter writer_;
};

}  // namespace whorl
