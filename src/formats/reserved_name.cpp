#include "formats/reserved_name.h"

#include <fmt/format.h>

#include <cerrno>
#include <cstring>
#include <fstream>
#include <random>

#include "formats/files.h"

namespace whorl {

namespace fs = std::filesystem;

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
    // Another process may have saved under this stem, and let go of it, since the first look.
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
