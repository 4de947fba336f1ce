#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "core/function_ref.h"

namespace whorl {

/// A file that a scene uses, such as a sprite or a field. It is read once, when first needed (see bytes_of in
/// formats/files.h). All copies of the handle share what was read and decoded, so a replay and a saved take get the
/// same data as the run did, even if the file has changed on the disk. The last copy frees it.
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

  /// A re-encoded copy of this file, in memory. Copies of different files compare unequal even if their bytes match.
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
  /// Marks a foreign file as chosen by the user, so that it may be saved. This affects every copy of the handle.
  void choose() const;

  /// The same for two handles that give the same bytes under the same path.
  [[nodiscard]] std::uint64_t identity() const;
  friend bool operator==(const FileRef& a, const FileRef& b) { return a.identity() == b.identity(); }

  /// Caches the result of `make` under `key`. A key must always be used with the same type. Thread-safe.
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
