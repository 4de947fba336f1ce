// A program of its own, since it replaces operator new.
#include <gtest/gtest.h>

#include <atomic>
#include <cstdlib>

#include "scene/history.h"
#include "support/run.h"

namespace {

std::atomic<long> allocations = 0;
/// Of those that are no Column.
std::atomic<std::size_t> plain_bytes = 0;

}  // namespace

void* operator new(std::size_t size) {
  ++allocations;
  plain_bytes += size;
  return std::malloc(size);
}
void* operator new(std::size_t size, std::align_val_t alignment) {
  ++allocations;
  const auto step = static_cast<std::size_t>(alignment);
  return std::aligned_alloc(step, (size + step - 1) / step * step);
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }
void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept { std::free(memory); }

namespace whorl {

TEST(LongSteadyTick, AllocatesNothing) {
  for (const std::string& source : all_sources()) {
    const long at_start = allocations;
    Player player(warmed_for(0.5, shrunk(preset(source), 3000)));
    DrawList list;
    const auto run = [&](int ticks) {
      for (int tick = 0; tick < ticks; ++tick) {
        player.step();
        player.describe(list);
      }
    };
    run(40);
    const long before = allocations;
    ASSERT_GT(before, at_start) << "allocations are not being counted";
    run(40);
    EXPECT_EQ(allocations - before, 0) << source;
  }
}

// History weighs a snapshot by its Columns, so little else may be in one.
TEST(LongSnapshot, KeepsAllThatIsLargeInColumns) {
  for (const std::string& source : all_sources()) {
    Scene scene = warmed_for(0.2, preset(source));
    if (source == "silk/million" || source == "globe/blizzard") scene = shrunk(scene, 50'000);
    Player player(scene);
    drag(player, {300, 300}, {800, 400}, 3);
    const Player::Snapshot snapshot = player.save();
    const std::size_t before = plain_bytes;
    const auto copy = Player::Snapshot(snapshot);
    EXPECT_LE(plain_bytes - before, player.mode().saved_size() + History::kSmallParts) << source;
    player.restore(copy);
  }
}

}  // namespace whorl
