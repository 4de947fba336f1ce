#pragma once

#include <algorithm>
#include <map>
#include <string_view>
#include <utility>
#include <vector>

#include "core/readouts.h"

namespace whorl {

/// The latest readouts, and each one's recent past.
class Trends {
 public:
  static constexpr std::size_t kLength = 100;

  /// A second measurement of the same tick replaces the first, and another run starts afresh.
  void add(const Readouts& readouts, std::uint64_t run, std::int64_t tick) {
    if (run != run_) pasts_.clear();
    const bool again = run == run_ && tick == tick_;
    run_ = run;
    tick_ = tick;
    latest_ = readouts;
    for (const Readout& figure : readouts.figures) {
      std::vector<float>& past = pasts_[{figure.key, figure.view}];
      if (!figure.value) continue;
      if (again && !past.empty()) past.pop_back();
      if (past.size() == kLength) past.erase(past.begin());
      past.push_back(static_cast<float>(*figure.value));
    }
  }

  [[nodiscard]] const Readouts& latest() const { return latest_; }
  [[nodiscard]] const std::vector<float>& past(const Readout& figure) const {
    return pasts_.at({figure.key, figure.view});
  }
  /// The largest past value of this figure, and of those that it is read against: the other view's, and for a rate of
  /// divergence the other such rates.
  [[nodiscard]] float largest(const Readout& figure) const {
    const auto is_divergence = [](const Readout& one) {
      return one.key.find("divergence") != std::string_view::npos && one.unit == "1/s" &&
             !one.key.starts_with("probe_");
    };
    float most = 0;
    for (const Readout& other : latest_.figures) {
      if (other.key != figure.key && !(is_divergence(other) && is_divergence(figure))) continue;
      for (const float value : past(other)) most = std::max(most, value);
    }
    return most;
  }

 private:
  Readouts latest_;
  std::map<std::pair<std::string_view, int>, std::vector<float>> pasts_;
  std::uint64_t run_ = 0;
  std::int64_t tick_ = 0;
};

}  // namespace whorl
