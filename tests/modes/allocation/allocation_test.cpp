// A program of its own, since it replaces operator new.
#include <gtest/gtest.h>

#include <atomic>
#include <cstdlib>

#include "support/run.h"

namespace {

std::atomic<long> allocations = 0;

}  // namespace

void* operator new(std::size_t size) {
  ++allocations;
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
    Player player(shrunk(preset(source), 3000));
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

}  // namespace whorl
