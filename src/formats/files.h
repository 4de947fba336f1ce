#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "core/file_ref.h"
#include "platform/platform.h"
#include "platform/stopping.h"

namespace whorl {

inline constexpr std::size_t kMebibyte = std::size_t{1} << 20;
/// Of a scene, a take, a track or a list of points.
inline constexpr std::size_t kMaxTextBytes = 64 * kMebibyte;

/// The whole of a file or a pipe. Throws InputError if it cannot be read, and at once if it is longer than the limit.
std::string read_file(const std::filesystem::path& path, std::size_t most_bytes = kMaxTextBytes);

/// The same for a file that a scene uses. It is read once, and its handle keeps the bytes.
std::shared_ptr<const std::string> bytes_of(const FileRef& file, std::size_t most_bytes);

/// "scene.toml, line 4", the place of an InputError.
std::string at_line(const std::string& name, std::size_t line);
/// The same, for the line on which `part`, a prefix of the text, ends.
std::string at_end_of(const std::string& name, std::string_view part);

/// In lower case, with its dot.
std::string extension_of(const std::filesystem::path& path);

/// "-", a device or a pipe.
bool is_stream(const std::filesystem::path& path);

/// Where the relative paths in a file start from: empty, for the working folder, if it is a stream.
std::filesystem::path folder_of(const std::filesystem::path& file);

/// Where a path leads from a folder. Unlike operator/, it never puts the folder's drive before a network share.
std::filesystem::path path_from(const std::filesystem::path& folder, const std::filesystem::path& path);

/// Whether a file could have come with a scene in this folder: with links resolved, it is in the folder or under it.
/// Hidden files never count. If the folder is the user's home or above it, its subfolders do not count either.
bool comes_with_folder(const std::filesystem::path& folder, const std::filesystem::path& path);

/// A file that appears whole, on commit(), or not at all; until then any earlier file of that name stays as it was.
/// "-" is standard output. That, devices and pipes cannot be replaced, so they are written as the bytes come.
class OutputFile {
 public:
  /// Throws InputError if the place cannot be written to.
  explicit OutputFile(const std::filesystem::path& path);
  /// A working file for that output, which only the user can read, and which is never committed. It goes beside the
  /// output, since the temporary folder may be a RAM disk; only a stream's goes there.
  struct Working {};
  OutputFile(const std::filesystem::path& output, Working tag);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile() { discard(); }

  /// These throw std::runtime_error, for a full disk say. Only discard may follow commit or discard.
  void write(std::string_view bytes);
  /// Lets a reader of the draft see all that has been written.
  void flush();
  void commit();
  void discard();

  /// The temporary file that commit() renames, for another program to write to.
  [[nodiscard]] const std::filesystem::path& draft() const { return draft_.empty() ? target_ : draft_; }

 private:
  void open_draft(const std::filesystem::file_status& earlier);
  [[noreturn]] void fail(int error) const;
  [[nodiscard]] std::FILE* stream() const { return file_ ? file_.get() : stdout; }

  std::string name_;
  std::filesystem::path target_, draft_;
  FileHandle file_, mark_;
};

/// Removes the hidden .tmp and .reserved files that a killed Whorl left in this folder. Each folder is checked once.
void clear_leftovers(const std::filesystem::path& folder);

void write_file(const std::filesystem::path& path, std::string_view bytes);

/// FOLDER/STEM.EXT, or STEM-2.EXT and so on: the first whose stem no file there has yet, with any extension, so that
/// a film and its take can share it. `extension` has its dot. Makes the folder, and throws InputError if it cannot.
std::filesystem::path unused_path(const std::filesystem::path& folder, const std::string& stem,
                                  std::string_view extension);

/// Whether the file's name holds a place for a number: %d, or %04d for at least four digits.
bool is_numbered(const std::filesystem::path& pattern);
/// The number goes in the last such place. The rest is just a name, other percent signs too.
std::filesystem::path numbered(const std::filesystem::path& pattern, std::int64_t number);
/// The number for which the pattern gives this file's name, if there is one.
std::optional<std::int64_t> number_in(const std::filesystem::path& file, const std::filesystem::path& pattern);

/// Reserves a file name, without its extension, so that a film and its take can share it and no other process takes it.
/// The claim is a hidden file, which only one process can create.
class ReservedName {
 public:
  /// STEM, or else STEM-2 and so on. Makes the folder, and throws std::runtime_error if it cannot write there.
  ReservedName(const std::filesystem::path& folder, const std::string& stem);
  ReservedName(const ReservedName&) = delete;
  ReservedName& operator=(const ReservedName&) = delete;
  ~ReservedName();

  /// `extension` has its dot.
  [[nodiscard]] std::filesystem::path path(std::string_view extension) const;
  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
  /// False once the folder has been deleted or renamed, even if it has been made again.
  [[nodiscard]] bool held() const;

 private:
  [[nodiscard]] std::filesystem::path claim() const { return folder_ / (".whorl-" + stem_ + ".reserved"); }

  std::filesystem::path folder_;
  std::string stem_;
  /// Written in the claim, to tell it from another's of the same name.
  std::string signature_;
  FileHandle mark_;
};

}  // namespace whorl
