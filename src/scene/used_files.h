#pragma once

#include <span>
#include <string>
#include <vector>

#include "scene/source.h"

// The files that a take's parameters name, at the start of a segment or in a change.
namespace whorl {

struct UsedFile {
  std::string key;
  FileRef file;
  friend bool operator==(const UsedFile&, const UsedFile&) = default;
};

/// Each once, in the order in which they are first named, whether a run reads them or not.
std::vector<UsedFile> named_files(const Take& take);
/// The foreign files that a run reads, which a saved file would hold if the user chose them.
std::vector<UsedFile> foreign_files(const Take& take);

/// For a new run: takes each file as it is on the disk now, not as an earlier run read it.
void use_newest_files(Segment& segment);

/// These add a note for each missing file, with its key and what to do; the second also empties the key, so that the
/// take plays. The keys in `given` are passed over: the user has just typed those paths.
void note_missing_files(Source& source, std::span<const Setting> given = {});
void leave_out_missing_files(Source& source, std::span<const Setting> given = {});

}  // namespace whorl
