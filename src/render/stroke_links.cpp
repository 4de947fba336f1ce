#include "render/stroke_links.h"

#include <algorithm>
#include <glm/geometric.hpp>

namespace whorl {

std::vector<std::optional<std::uint32_t>> StrokeLinks::find(std::span<const Stroke> strokes) const {
  std::vector<std::optional<std::uint32_t>> links(strokes.size());
  std::vector<bool> continued(ends_.size());
  for (std::size_t i = 0; i < strokes.size(); ++i) {
    if (strokes[i].light() == 0) continue;
    const glm::vec2 start = strokes[i].position - strokes[i].motion();
    float nearest = slack_of(glm::length(strokes[i].motion())) + 0.01f;
    std::optional<std::size_t> found;
    auto end = std::ranges::lower_bound(ends_, start.x - nearest, {}, [](const End& one) { return one.place.x; });
    for (; end != ends_.end() && end->place.x <= start.x + nearest && nearest > 0; ++end) {
      const auto index = static_cast<std::size_t>(end - ends_.begin());
      if (continued[index] || glm::distance(end->place, start) > nearest) continue;
      nearest = glm::distance(end->place, start);
      found = index;
    }
    if (!found) continue;
    continued[*found] = true;
    links[i] = ends_[*found].stroke;
  }
  return links;
}

void StrokeLinks::remember(std::span<const Stroke> strokes) {
  ends_.clear();
  for (std::uint32_t i = 0; i < strokes.size(); ++i) {
    if (strokes[i].light() > 0) ends_.push_back({strokes[i].position, i});
  }
  std::ranges::sort(ends_, {}, [](const End& one) { return one.place.x; });
}

}  // namespace whorl
