#include <gmock/gmock.h>

#include "sound/ear.h"
#include "sound/soundtrack.h"
#include "support/test_sounds.h"

namespace whorl {
namespace {

float most_of(const Song& song, Channel channel, std::size_t from = 0) {
  float most = 0;
  for (const Sound& sound : std::span(song.channels).subspan(from)) most = std::max(most, sound[channel]);
  return most;
}

TEST(Hits, AreFoundInTimeInDrumsLoudOrQuiet) {
  for (const auto& [rate, tempo] : {std::pair(44'100, 120), {48'000, 174}, {22'050, 87}, {96'000, 140}}) {
    for (const double gain : {1.0, std::pow(10, -30 / 20.0)}) {
      TestSound sound(8, rate);
      const auto song = sound.drums(tempo, gain, tempo).song();
      const double all = f_measure(strikes_of(*song, Channel::kHit), sound.onsets[2]);
      EXPECT_GE(all, 0.95) << rate << " Hz, at a gain of " << gain;
    }
  }
}

TEST(Hits, AreFoundOverAChordAndHiss) {
  TestSound sound(8);
  const auto song =
      sound.drums(120, 0.6).tone(110, 0.05).tone(277, 0.05).tone(330, 0.05).tone(1320, 0.02).hiss(0.002).song();
  // The chord's own start is one more.
  sound.onsets[2].push_back(0);
  EXPECT_GE(f_measure(strikes_of(*song, Channel::kHit), sound.onsets[2]), 0.95);
}

TEST(Hits, FallInTheirOwnBands) {
  TestSound sound(8);
  for (int bar = 0; bar < 7; ++bar) sound.hit(Drum::kKick, bar + 0.25).hit(Drum::kHat, bar + 0.75);
  const auto song = sound.song();
  EXPECT_EQ(f_measure(strikes_of(*song, Channel::kBassHit), sound.onsets[0]), 1);
  EXPECT_EQ(f_measure(strikes_of(*song, Channel::kHighHit), sound.onsets[2]), 1);
}

TEST(Channels, OfASteadyToneHaveItsBandAndNoHitsAfterItsStart) {
  for (const auto& [hertz, band] :
       {std::pair(41, Channel::kBass), {60, Channel::kBass}, {1000, Channel::kMid}, {8000, Channel::kHigh}}) {
    const auto song = TestSound(3).tone(hertz, 0.5).song();
    for (const Channel channel : {Channel::kBass, Channel::kMid, Channel::kHigh})
      EXPECT_NEAR(most_of(*song, channel, 60), channel == band ? 1 : 0, 0.15) << hertz;
    EXPECT_THAT(strikes_of(*song, Channel::kHit), testing::Each(testing::Le(3))) << hertz;
  }
}

TEST(Channels, StayAtZeroInHiss) {
  for (const double decibels : {-70, -60, -50}) {
    const auto song = TestSound(6).hiss(std::pow(10, decibels / 20)).song();
    for (int channel = 0; channel < kChannels; ++channel)
      EXPECT_LE(most_of(*song, static_cast<Channel>(channel), 60), 0.05) << decibels << " dB, channel " << channel;
  }
}

TEST(Channels, OfLoudNoiseHaveHardlyAHit) {
  EXPECT_LE(strikes_of(*TestSound(10).hiss(0.2).song(), Channel::kHit).size(), 3U);
}

TEST(Channels, RegainTheirRangeSomeSecondsAfterALoudPassage) {
  TestSound sound(8);
  sound.tone(1000, 0.02);
  for (int i = 0; i < 2 * sound.rate; ++i) sound.samples[i] *= 30;
  const auto song = sound.song();
  EXPECT_LT(song->channels[std::size_t{3} * kTicksPerSecond][Channel::kLevel], 0.1);
  EXPECT_GT(song->channels.back()[Channel::kLevel], 0.9);
}

TEST(Ear, GivesAHitWithinThirtyMillisecondsOfSamples) {
  constexpr std::size_t kBuffer = 256;
  for (const Drum drum : {Drum::kKick, Drum::kSnare, Drum::kHat}) {
    for (const double at : {0.5, 0.503, 0.507}) {
      TestSound sound(0.6, 48'000);
      sound.hit(drum, at);
      Ear ear;
      std::size_t heard = 0;
      for (; heard + kBuffer < sound.samples.size() && !ear.next_tick().strikes(Channel::kHit); heard += kBuffer)
        ear.hear(std::span(sound.samples).subspan(heard, kBuffer), sound.rate);
      const double late = static_cast<double>(heard) / sound.rate - at;
      EXPECT_THAT(late, testing::AllOf(testing::Gt(0), testing::Lt(0.03)));
    }
  }
}

TEST(Ear, FallsSilentWhenItsDeviceDoes) {
  Ear ear;
  ear.hear(TestSound(0.3).tone(440, 0.3).samples, 44'100);
  EXPECT_GT(ear.next_tick()[Channel::kLevel], 0.9);
  for (int tick = 0; tick < 20; ++tick) ear.next_tick();
  EXPECT_EQ(ear.next_tick(), Sound());
}

TEST(Groove, HasAtMostThreeBeatsInAnySecond) {
  Groove groove;
  Sound every_hit;
  every_hit.bytes.fill(255);
  std::vector<int> beats;
  for (int tick = 0; tick < 600; ++tick) {
    groove.hear(every_hit);
    if (groove.beats_now()) beats.push_back(tick);
  }
  ASSERT_GT(beats.size(), 25U);
  for (std::size_t i = 3; i < beats.size(); ++i) EXPECT_GT(beats[i] - beats[i - 3], kTicksPerSecond);
}

TEST(Groove, BeatsWithTheKickAndTheSnareAndNotWithTheHats) {
  TestSound sound(9);
  for (int half = 1; half < 32; ++half) {
    sound.hit(Drum::kHat, half / 4.0);
    if (half % 2 == 1) sound.hit(half % 4 == 1 ? Drum::kKick : Drum::kSnare, half / 4.0);
  }
  const Soundtrack track(sound.song());
  Groove groove;
  std::vector<std::int64_t> low, others;
  for (std::int64_t tick = 1; tick <= track.ticks(); ++tick) {
    groove.hear(track.at(tick));
    if (groove.since_beat == 1) (groove.low ? low : others).push_back(tick - 1);
  }
  EXPECT_EQ(f_measure(low, sound.onsets[0]), 1);
  EXPECT_EQ(f_measure(others, sound.onsets[1]), 1);
}

TEST(Soundtrack, IsCutAndAddedToWithoutChangingItsCopies) {
  const auto sound_at = [](std::int64_t tick) {
    return Sound{{static_cast<std::uint8_t>(tick), static_cast<std::uint8_t>(tick >> 8)}};
  };
  Soundtrack whole;
  for (std::int64_t tick = 1; tick <= 3000; ++tick) whole.put(tick, sound_at(tick));
  for (const std::int64_t end : {0, 1, 1023, 1024, 1025, 2048, 2999}) {
    Soundtrack part = whole;
    part.put(end + 1, {{9, 9, 9}});
    EXPECT_EQ(part.ticks(), end + 1);
    EXPECT_TRUE(part.agrees_with(whole, end));
    EXPECT_EQ(part.at(end + 1), (Sound{{9, 9, 9}}));
    EXPECT_EQ(whole.at(end + 1), sound_at(end + 1));
  }
}

}  // namespace
}  // namespace whorl
