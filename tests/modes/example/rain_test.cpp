#include "modes/example/rain.h"

#include <gtest/gtest.h>

namespace whorl {

TEST(ExampleMode, FallsAtItsSpeedAndRewinds) {
  const std::unique_ptr<Mode> mode = rain::make_mode();
  ParamTable table;
  mode->declare(table);
  table.set("rain.speed", 120.0);
  mode->reset({});
  const auto first_drop = [&] {
    ParticleRecord record;
    mode->read_particles(0, {&record, 1});
    return record.position;
  };
  const glm::vec3 start = first_drop();
  const std::any saved = mode->save();
  mode->step({.index = 1});
  EXPECT_NEAR(first_drop().y - start.y, 120.0 / 60, 1e-3);
  mode->restore(saved);
  EXPECT_EQ(first_drop(), start);
}

TEST(ExampleMode, HasTheStageAndItsDivergenceWithoutAskingForThem) {
  const std::unique_ptr<Mode> mode = rain::make_mode();
  mode->reset({});
  mode->step({.index = 1});
  EXPECT_EQ(mode->bounds().max, glm::vec3(1280, 720, 0));
  Readouts readouts;
  mode->measure(readouts);
  EXPECT_EQ(readouts.value("divergence_rms"), 0);
}

}  // namespace whorl
