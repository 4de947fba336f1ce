#include "formats/film_sound.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/error.h"
#include "platform/sound_file.h"

namespace whorl {

std::list<SoundDraft> draft_sound(std::span<const SoundCut> cuts, const std::filesystem::path& film,
                                  FunctionRef<void()> check_for_cancel) {
  constexpr int kRateOfSilence = 48'000;
  std::list<SoundDraft> drafts;
  std::vector<float> samples;
  // Of the last draft. Counting from its start keeps the roundings of many cuts from adding up.
  double seconds = 0;
  std::int64_t written = 0;
  for (const SoundCut& cut : cuts) {
    std::unique_ptr<SoundFile> song = cut.song.empty() ? nullptr : SoundFile::open(cut.song);
    if (!song && !cut.song.empty()) throw InputError(cut.song.string(), "it can no longer be read as a song");
    const int rate = song ? song->rate : drafts.empty() ? kRateOfSilence : drafts.back().rate;
    if (drafts.empty() || drafts.back().rate != rate) {
      drafts.emplace_back(film, rate);
      seconds = 0;
      written = 0;
    }
    if (song && cut.from > 0 && !song->seek(std::llround(cut.from * rate))) song.reset();
    for (const std::int64_t end = std::llround((seconds += cut.seconds) * rate); written < end;) {
      check_for_cancel();
      samples.assign(2 * static_cast<std::size_t>(std::min<std::int64_t>(end - written, 16'384)), 0);
      if (const std::size_t frames = song ? song->read(samples) : 0; frames > 0) {
        samples.resize(2 * frames);
      } else {
        song.reset();
      }
      drafts.back().file.write({reinterpret_cast<const char*>(samples.data()), samples.size() * sizeof(float)});
      written += std::ssize(samples) / 2;
    }
    drafts.back().file.flush();
  }
  return drafts;
}

}  // namespace whorl
