// What a strong hit does to each mode's picture.
#include <gtest/gtest.h>

#include "render/context.h"
#include "support/picture_measures.h"
#include "support/run.h"
#include "support/test_sounds.h"

namespace whorl {
namespace {

class LongBeat : public testing::TestWithParam<std::string> {
  Context context_;
};

/// The share of the pixels that differ by over 16 levels in some channel.
double changed_share(const Image& a, const Image& b) {
  double changed = 0;
  for (std::size_t at = 0; at < a.rgba.size(); at += 4) {
    int most = 0;
    for (std::size_t c = at; c < at + 3; ++c) most = std::max(most, std::abs(a.rgba[c] - b.rgba[c]));
    changed += most > 16 ? 1 : 0;
  }
  return changed / (a.size.width * a.size.height);
}

TEST_P(LongBeat, ChangesATwentiethOfThePictureWithinNineTicks) {
  constexpr std::int64_t kSeen = kTicksPerSecond + 9;
  const Soundtrack kick(TestSound(2).hit(Drum::kKick, 1).song());
  const Image calm = picture_at({.scene = preset(GetParam())}, kSeen);
  const double share = changed_share(picture_at({.scene = preset(GetParam()), .sound = kick}, kSeen), calm);
  EXPECT_GE(share, 0.05);
}

INSTANTIATE_TEST_SUITE_P(Long, LongBeat, testing::ValuesIn(mode_names()), test_name);

}  // namespace
}  // namespace whorl
