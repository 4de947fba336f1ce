// What a tick costs in a typed field.
#include <fmt/format.h>

#include "harness.h"
#include "scene/player.h"
#include "scene/presets.h"

namespace whorl::bench {
namespace {

void time_formulas(Bench& bench) {
  using namespace std::string_literals;
  const std::vector<std::vector<Setting>> fields{
      {{"formula.x", "y"s}, {"formula.y", "-sin x"s}},
      {{"formula.x", "sin(x)cos(y) + sin t"s}, {"formula.y", "-cos(x)sin(y)"s}},
      {{"formula.stream", "sin(x)sin(y) + e^(-r^2)"s}}};
  for (const std::vector<Setting>& field : fields) {
    Scene scene = preset("silk");
    scene.settings.insert(scene.settings.end(),
                          {{"silk.field", "formula"s}, {"particles.count", bench.small ? 100.0 : 100'000.0}});
    scene.settings.insert(scene.settings.end(), field.begin(), field.end());
    Player player(scene);
    const std::uint64_t before = player.state_hash();
    const double tick = bench.best_seconds({{[&] { player.step(); }}}, {.rounds = 9})[0];
    check(player.state_hash() != before, "the strands move");
    const std::string work = field.size() == 1
                                 ? "ψ = " + value_text(field[0].value)
                                 : fmt::format("({}, {})", value_text(field[0].value), value_text(field[1].value));
    bench.add({.work = "A tick of 100,000 strands in " + work, .figure = 1e3 * tick, .unit = " ms"});
  }
}

const Entry kFormula(97, "formula", time_formulas);

}  // namespace
}  // namespace whorl::bench
