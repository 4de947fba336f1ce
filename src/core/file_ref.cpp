#include "core/file_ref.h"

#include <atomic>
#include <bit>
#include <filesystem>
#include <map>
#include <mutex>

namespace whorl {
namespace {

std::uint64_t mixed_digests(std::uint64_t a, std::uint64_t b) { return std::rotl(a * 0x9e3779b97f4a7c15ULL, 29) ^ b; }

/// Changes whenever the file is written. It is 0 if there is none.
std::uint64_t version_on_disk(const std::string& path) {
  std::error_code error;
  const auto written = std::filesystem::last_write_time(path, error);
  const auto time = static_cast<std::uint64_t>(written.time_since_epoch().count());
  return error ? 0 : mixed_digests(time, std::filesystem::file_size(path, error));
}

}  // namespace

struct FileRef::File {
  std::string path;
  std::uint64_t identity = 0;
  bool in_memory = false;
  std::atomic<bool> foreign = false;
  std::mutex mutex;
  std::map<std::string, std::shared_ptr<const void>> decoded;
};

FileRef::FileRef(const std::string& path, std::uint64_t version) : file_(std::make_shared<File>()) {
  file_->path = path;
  file_->identity = mixed_digests(std::hash<std::string>()(path), version);
}

FileRef FileRef::on_disk(const std::string& path) {
  return path.empty() ? FileRef() : FileRef(path, version_on_disk(path));
}

FileRef FileRef::foreign(const std::string& path) {
  FileRef file(path, version_on_disk(path));
  file.file_->foreign = true;
  return file;
}

FileRef FileRef::in_memory(const std::string& path, std::string bytes) {
  FileRef file(path, std::hash<std::string>()(bytes));
  file.file_->in_memory = true;
  file.file_->decoded[kBytes] = std::make_shared<const std::string>(std::move(bytes));
  return file;
}

FileRef FileRef::rewritten(const std::string& name, std::string bytes) const {
  FileRef file = in_memory(name, std::move(bytes));
  file.file_->identity = mixed_digests(file.identity(), identity());
  return file;
}

FileRef FileRef::newest() const {
  if (empty() || is_in_memory() || version_on_disk(path()) == 0) return *this;
  const FileRef now = is_foreign() ? foreign(path()) : on_disk(path());
  return now == *this ? *this : now;
}

const std::string& FileRef::path() const {
  static const std::string none;
  return file_ ? file_->path : none;
}

std::string FileRef::name() const { return path().substr(path().find_last_of("/\\") + 1); }
bool FileRef::is_in_memory() const { return file_ && file_->in_memory; }
bool FileRef::is_foreign() const { return file_ && file_->foreign; }
std::uint64_t FileRef::identity() const { return file_ ? file_->identity : 0; }

bool FileRef::is_missing() const {
  if (empty()) return false;
  const std::lock_guard lock(file_->mutex);
  std::error_code ignored;
  return !file_->decoded.contains(kBytes) && !std::filesystem::exists(path(), ignored);
}

void FileRef::choose() const {
  if (file_) file_->foreign = false;
}

// `make` runs outside the lock, so that decoding a large picture blocks no other thread.
std::shared_ptr<const void> FileRef::find_or_make(const std::string& key,
                                                  FunctionRef<std::shared_ptr<const void>()> make) const {
  if (empty()) return make();
  {
    const std::lock_guard lock(file_->mutex);
    if (const auto found = file_->decoded.find(key); found != file_->decoded.end()) return found->second;
  }
  std::shared_ptr<const void> made = make();
  const std::lock_guard lock(file_->mutex);
  return file_->decoded.emplace(key, std::move(made)).first->second;
}

}  // namespace whorl
