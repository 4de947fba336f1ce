#include "formats/files.h"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <cstring>
#include <fstream>
#include <mutex>
#include <random>
#include <set>

#include "core/error.h"
#include "core/text.h"

namespace whorl {
namespace {

namespace fs = std::filesystem;

/// Where a chain of symbolic links ends, so that the link survives the file's replacement.
fs::path link_target(fs::path path) {
  std::error_code error;
  for (int hops = 0; hops < 40 && fs::is_symlink(path, error); ++hops) {
    path = path.parent_path() / fs::read_symlink(path, error);
  }
  return path;
}

struct NumberPlace {
  std::size_t start = 0, length = 0, digits = 0;
};

std::optional<NumberPlace> number_place(const std::string& name) {
  std::optional<NumberPlace> last;
  for (std::size_t at = name.find('%'); at != std::string::npos; at = name.find('%', at + 1)) {
    const std::size_t end = name.find_first_not_of("0123456789", at + 1);
    if (end == std::string::npos || name[end] != 'd' || end - at > 3) continue;
    // "my%20drag.png" came from a web address.
    if (end - at == 3 && name[at + 1] != '0') continue;
    last = {at, end + 1 - at, end == at + 1 ? 1 : static_cast<std::size_t>(name[end - 1] - '0')};
  }
  return last;
}

}  // namespace

std::string read_file(const fs::path& path, std::size_t most_bytes) {
  const auto refuse_length = [&] {
    throw InputError(path.string(), fmt::format("it is larger than the limit of {} MiB", most_bytes / kMebibyte));
  };
  const auto refuse_reading = [&] {
    const int error = errno;
    stop_if_interrupted();
    if (error == ENOENT) throw InputError(path.string(), "there is no such file");
    std::error_code ignored;
    if (fs::is_directory(path, ignored)) throw InputError(path.string(), "it is a folder, not a file");
    throw InputError(path.string(), fmt::format("cannot read it: {}", std::strerror(error)));
  };
  const FileHandle file = open_file(path, FileUse::kRead);
  if (!file) refuse_reading();

  std::string bytes;
  std::error_code no_length;
  if (const std::uintmax_t length = fs::file_size(path, no_length); !no_length) {
    if (length > most_bytes) refuse_length();
    bytes.reserve(static_cast<std::size_t>(length));
  }
  std::string block(65536, '\0');
  while (std::feof(file.get()) == 0) {
    const std::size_t count = std::fread(block.data(), 1, block.size(), file.get());
    if (std::ferror(file.get()) != 0) refuse_reading();
    if (bytes.size() + count > most_bytes) refuse_length();
    bytes.append(block, 0, count);
  }
  return bytes;
}

std::shared_ptr<const std::string> bytes_of(const FileRef& file, std::size_t most_bytes) {
  return file.decoded<std::string>(FileRef::kBytes, [&] {
    if (file.is_foreign() && is_stream(file.path()))
      throw InputError(file.path(), "it is a device or a pipe, which a scene may not name");
    return read_file(file.path(), most_bytes);
  });
}

std::string at_line(const std::string& name, std::size_t line) { return fmt::format("{}, line {}", name, line); }

std::string at_end_of(const std::string& name, std::string_view part) {
  return at_line(name, 1 + std::ranges::count(part, '\n'));
}

std::string extension_of(const fs::path& path) { return lower_case(path.extension().string()); }

bool is_stream(const fs::path& path) {
  std::error_code ignored;
  return path == "-" || names_open_stream(path) || fs::is_other(path, ignored);
}

fs::path folder_of(const fs::path& file) {
  if (file.empty() || is_stream(file)) return {};
  return absolute_path(link_target(file)).parent_path();
}

fs::path path_from(const fs::path& folder, const fs::path& path) {
  return path.has_root_directory() ? path : folder / path;
}

bool comes_with_folder(const fs::path& folder, const fs::path& path) {
  // What follows the folder in the path, or nothing if it leads elsewhere.
  const auto rest_of = [&](const fs::path& inner) -> std::optional<std::string> {
    std::error_code no_folder, no_file;
    const std::string start = (real_path(absolute_path(folder), no_folder) / "").generic_string();
    const std::string whole = real_path(absolute_path(inner), no_file).generic_string();
    if (no_folder || no_file || !whole.starts_with(start)) return std::nullopt;
    return whole.substr(start.size());
  };
  const std::optional<std::string> rest = rest_of(path);
  if (!rest || ("/" + *rest).find("/.") != std::string::npos) return false;
  return rest->find('/') == std::string::npos || !rest_of(home_folder() / "any");
}

OutputFile::OutputFile(const fs::path& path) : name_(path.string()), target_(path) {
  if (path == "-") {
    name_ = "standard output";
    return;
  }
  std::error_code ignored;
  const fs::file_status earlier = fs::status(path, ignored);
  if (path.empty()) throw InputError("", "the output's name is empty");
  if (fs::is_directory(earlier) || !path.has_filename()) throw InputError(name_, "it is a folder, not a file");
  if (is_stream(path)) {
    file_ = open_file(path, FileUse::kAppend);
    if (!file_) fail(errno);
    return;
  }
  if (const std::string_view barred = letters_barred_from_names();
      path.filename().string().find_first_of(barred) != std::string::npos)
    throw InputError(name_, fmt::format("on this system, a file's name cannot hold any of {}", barred));
  if (!fs::status_known(earlier)) fail(ignored.value());
  if (fs::exists(earlier) && !may_write(path)) throw InputError(name_, "cannot write it: the file is read-only");
  target_ = link_target(path);
  open_draft(earlier);
}

// The draft is in the same folder, since only there is renaming atomic.
void OutputFile::open_draft(const fs::file_status& earlier) {
  const fs::path folder = target_.has_parent_path() ? target_.parent_path() : ".";
  std::error_code ignored;
  std::random_device random;
  clear_leftovers(folder);
  fs::path draft;
  // Retry if another Whorl deletes the file as a leftover before it is marked as in use.
  do {
    draft = folder / fmt::format(".whorl-{:08x}{:08x}.tmp", random(), random());
    file_ = open_file(draft, FileUse::kCreate);
    if (file_) mark_ = mark_in_use(draft);
  } while (file_ && !fs::exists(draft, ignored) && !ignored);
  if (!file_) {
    const int error = errno;
    if (is_out_of_room(error)) fail(error);
    if (error == ENOENT && !fs::is_directory(folder, ignored)) {
      throw InputError(name_, fmt::format("cannot write it: there is no folder {}", folder.string()));
    }
    throw InputError(name_, fmt::format("cannot write in the folder {}: {}", folder.string(), std::strerror(error)));
  }
  draft_ = draft;
  if (fs::exists(earlier)) fs::permissions(draft_, earlier.permissions(), ignored);
}

void OutputFile::discard() {
  file_.reset();
  std::error_code ignored;
  if (!draft_.empty()) fs::remove(draft_, ignored);
}

void OutputFile::fail(int error) const {
  stop_if_interrupted();
  throw std::runtime_error(fmt::format("{}: cannot write it: {}", name_, std::strerror(error)));
}

void OutputFile::write(std::string_view bytes) {
  if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), stream()) != bytes.size()) fail(errno);
  // Whoever reads a pipe sees each report as it is made.
  if (draft_.empty()) flush();
}

void OutputFile::flush() {
  if (std::fflush(stream()) != 0) fail(errno);
}

void OutputFile::commit() {
  if (draft_.empty()) return;
  if (!flush_to_disk(stream())) fail(errno);
  stop_if_interrupted();
  file_.reset();
  if (const std::error_code error = replace_file(draft_, target_)) {
    std::string message = fmt::format("{}: cannot write it: {}", name_, trimmed(error.message()));
    // A video player may have the target open. Save under another name, so that the render is not lost.
    const fs::path beside = unused_path(folder_of(target_), target_.stem().string(), target_.extension().string());
    if (!replace_file(draft_, beside)) message += "\nThe new file is " + beside.string();
    throw std::runtime_error(message);
  }
  draft_.clear();
  flush_to_disk(target_.parent_path());
}

OutputFile::OutputFile(const fs::path& output, Working /*tag*/)
    : name_(output.string()), target_(is_stream(output) ? fs::temp_directory_path() / "" : link_target(output)) {
  open_draft(fs::file_status(fs::file_type::regular, fs::perms::owner_read | fs::perms::owner_write));
}

void clear_leftovers(const fs::path& folder) {
  static std::mutex mutex;
  static std::set<fs::path> cleared;
  const std::lock_guard lock(mutex);
  if (!cleared.insert(normal_path(folder / "")).second) return;
  std::error_code error;
  for (fs::directory_iterator file(folder, error), end; !error && file != end; file.increment(error)) {
    const std::string name = file->path().filename().string();
    if (name.starts_with(".whorl-") && (name.ends_with(".tmp") || name.ends_with(".reserved")))
      remove_if_abandoned(file->path());
  }
}

void write_file(const fs::path& path, std::string_view bytes) {
  OutputFile file(path);
  file.write(bytes);
  file.commit();
}

fs::path unused_path(const fs::path& folder, const std::string& stem, std::string_view extension) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) throw InputError(folder.string(), "cannot make this folder: " + error.message());
  std::set<std::string> taken;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
    const std::string name = entry.path().filename().string();
    if (name.starts_with(stem)) taken.insert(name.substr(0, name.find('.', stem.size())));
  }
  for (int number = 1;; ++number) {
    const std::string name = number == 1 ? stem : fmt::format("{}-{}", stem, number);
    fs::path path = folder / (name + std::string(extension));
    if (!taken.contains(name) && !fs::exists(path, error)) return path;
  }
}

bool is_numbered(const fs::path& pattern) { return number_place(pattern.filename().string()).has_value(); }

fs::path numbered(const fs::path& pattern, std::int64_t number) {
  std::string name = pattern.filename().string();
  if (const auto place = number_place(name)) {
    name.replace(place->start, place->length, fmt::format("{:0{}}", number, std::max<std::size_t>(place->digits, 1)));
  }
  return pattern.parent_path() / name;
}

std::optional<std::int64_t> number_in(const fs::path& file, const fs::path& pattern) {
  const std::string name = file.filename().string(), shape = pattern.filename().string();
  const auto place = number_place(shape);
  if (!place || name.size() + place->length <= shape.size()) return std::nullopt;
  const char* digits = name.data() + place->start;
  std::int64_t number = -1;
  std::from_chars(digits, digits + (name.size() + place->length - shape.size()), number);
  return number >= 0 && numbered(shape, number) == name ? std::optional(number) : std::nullopt;
}

ReservedName::ReservedName(const fs::path& folder, const std::string& stem) : folder_(folder) {
  std::random_device random;
  signature_ = fmt::format("{:08x}{:08x}", random(), random());
  std::error_code ignored;
  const auto refuse = [&](int error) {
    throw std::runtime_error(fmt::format("cannot write in the folder {}: {}", folder.string(), std::strerror(error)));
  };
  clear_leftovers(folder);
  for (int number = 1;; ++number) {
    stem_ = number == 1 ? stem : fmt::format("{}-{}", stem, number);
    const auto is_free = [&] { return unused_path(folder, stem_, ".any") == path(".any"); };
    if (!is_free()) continue;
    FileHandle file = open_file(claim(), FileUse::kCreate);
    if (!file && errno == EEXIST) continue;
    if (!file) refuse(errno);
    mark_ = mark_in_use(claim());
    const int error = std::fputs(signature_.c_str(), file.get()) < 0 || std::fflush(file.get()) != 0 ? errno : 0;
    file.reset();
    // Another process may have saved under this stem, and released it, since the first check.
    if (error == 0 && held() && is_free()) return;
    if (error != 0 || held()) fs::remove(claim(), ignored);
    if (error != 0) refuse(error);
  }
}

ReservedName::~ReservedName() {
  std::error_code ignored;
  if (held()) fs::remove(claim(), ignored);
}

fs::path ReservedName::path(std::string_view extension) const { return folder_ / (stem_ + std::string(extension)); }

bool ReservedName::held() const {
  std::string signature;
  std::ifstream(claim()) >> signature;
  return signature == signature_;
}

}  // namespace whorl
