// What it costs to turn sound into channels.
#include <algorithm>

#include "harness.h"

#include "core/random.h"
#include "sound/song.h"

namespace whorl::bench {
namespace {

void time_sound(Bench& bench) {
  constexpr int kRate = 48'000;
  const double seconds = bench.small ? 1 : 20;
  // Bursts of noise, four a second.
  std::vector<float> samples(static_cast<std::size_t>(seconds * kRate));
  for (std::uint32_t i = 0; i < samples.size(); ++i)
    samples[i] = Random(1, i).between(0, -1, 1) / static_cast<float>(1 + i % (kRate / 4) / 200.0);
  Song song;
  const double taken = bench.best_seconds({{[&] {
    SongAnalysis analysis("bursts.wav", 0, kRate);
    analysis.hear(samples);
    std::vector<std::string> notes;
    song = analysis.finish(notes);
  }}})[0];
  const auto hits = std::ranges::count_if(song.channels, [](const Sound& at) { return at.strikes(Channel::kHit); });
  check(static_cast<double>(hits) >= 3.5 * seconds, "the bursts are heard");
  bench.add({.work = "Analysing sound at 48 kHz, as a share of one core",
             .figure = 100 * taken / seconds,
             .unit = "%",
             .at_most = 2,
             .detail = time_text(taken / seconds) + " for each second"});
}

const Entry kSound(98, "sound", time_sound);

}  // namespace
}  // namespace whorl::bench
