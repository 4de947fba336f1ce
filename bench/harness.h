#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace whorl::bench {

struct Work {
  std::function<void()> timed;
  /// Runs before each timing, outside it.
  std::function<void()> prepare = [] {};
};

struct Timing {
  int rounds = 5;
  /// By the clock on the wall, with every core. Otherwise it is the process's CPU time, with one thread.
  bool wall_clock = false;
};

/// One line of the table.
struct Row {
  std::string work;
  std::string beside;
  double figure = 0;
  std::string_view unit = "×";
  std::optional<double> at_least, at_most;
  /// The times behind the figure.
  std::string detail;
};

class Bench {
 public:
  explicit Bench(bool small_run) : small(small_run) {}

  /// The least seconds that each piece of work took. They take turns, so that a noisy spell falls on all alike.
  [[nodiscard]] std::vector<double> best_seconds(const std::vector<Work>& pieces, Timing timing = {}) const;
  void add(Row row) { rows_.push_back(std::move(row)); }
  [[nodiscard]] const std::vector<Row>& rows() const { return rows_; }

  /// Only proves that the benchmark runs: use tiny sizes.
  const bool small;
  /// Another build of the program, for the rows that run it.
  std::optional<std::string> beside;

 private:
  std::vector<Row> rows_;
};

/// Ends the run unless an output is right, which also keeps the compiler from dropping the work.
void check(bool holds, std::string_view what);

/// Like "1.23 ms".
std::string time_text(double seconds);
/// Like "1.23 ms against 45.6 ms".
std::string times_text(double ours, double theirs);

/// The target for the SIMD instructions in use. There is none below AVX2.
std::optional<double> simd_target(double on_avx2, double on_avx512);

/// Define one in each file of rows/. Entries run by their `order`, and the command line picks them by name.
struct Entry {
  Entry(int place, std::string_view called, void (*function)(Bench&));

  int order;
  std::string_view name;
  void (*run)(Bench&);
};
std::vector<const Entry*>& entries();

}  // namespace whorl::bench
