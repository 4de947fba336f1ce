#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "core/function_ref.h"

namespace whorl {

/// A file that a scene uses, such as a sprite or a field. Its path names it once. From then on every copy of the handle
/// shares what was read and decoded, whatever happens on the disk, and the last copy frees it. So a replay and a saved
/// take get what the run itself got. Nothing is read until a run needs it: see bytes_of in formats/files.h.
class FileRef {
 public:
  /// No file.
  FileRef() = default;
  /// A file on the disk that the user chose, or that came in the folder of an opened scene. An empty path is no file.
  static FileRef on_disk(const std::string& path);
  /// A file that an opened scene names outside its own folder. A run may draw it, but no saved file may hold it.
  static FileRef foreign(const std::string& path);
  /// A file from inside a take, with a path like shot.png/leaf.png.
  static FileRef in_memory(const std::string& path, std::string bytes);

  /// This file, written afresh. Files that differ from one another still do, even if their new bytes are the same.
  [[nodiscard]] FileRef rewritten(const std::string& name, std::string bytes) const;
  /// For a new run: the file as it is on the disk now. If it has not changed, or has gone, that is this handle.
  [[nodiscard]] FileRef newest() const;

  [[nodiscard]] bool empty() const { return file_ == nullptr; }
  [[nodiscard]] const std::string& path() const;
  /// The last part of its path, which may have been written on Windows.
  [[nodiscard]] std::string name() const;
  [[nodiscard]] bool is_in_memory() const;
  [[nodiscard]] bool is_foreign() const;
  /// It has not been read, and is not on the disk.
  [[nodiscard]] bool is_missing() const;
  /// The user has chosen this foreign file after all. That goes for every copy of the handle.
  void choose() const;

  /// The same for two handles that give the same bytes under the same path.
  [[nodiscard]] std::uint64_t identity() const;
  friend bool operator==(const FileRef& a, const FileRef& b) { return a.identity() == b.identity(); }

  /// What `make` returned the first time that this key was asked for. Each key has one type. It is safe on any thread.
  template <typename T>
  std::shared_ptr<const T> decoded(const std::string& key, FunctionRef<T()> make) const {
    return std::static_pointer_cast<const T>(
        find_or_make(key, [&]() -> std::shared_ptr<const void> { return std::make_shared<const T>(make()); }));
  }
  /// The key of the file's own bytes, a std::string.
  static constexpr const char* kBytes = "bytes";

 private:
  struct File;

  FileRef(const std::string& path, std::uint64_t version);
  std::shared_ptr<const void> find_or_make(const std::string& key,
                                           FunctionRef<std::shared_ptr<const void>()> make) const;

  std::shared_ptr<File> file_;
};

}  // namespace whorl
