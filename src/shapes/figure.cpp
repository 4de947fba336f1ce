#include "shapes/figure.h"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

#include "core/random.h"

namespace whorl {
namespace {

constexpr std::size_t kMostMainColours = 6;
/// Colours nearer than this many levels count as one.
constexpr double kLeastApart = 48;
/// A cluster with a smaller share of the picture is only the blend at an edge, and is dropped.
constexpr double kLeastShare = 0.008;

struct ColourSum {
  glm::dvec3 sum{0};
  double weight = 0;

  void add(const ColourSum& more) {
    sum += more.sum;
    weight += more.weight;
  }
  [[nodiscard]] glm::dvec3 mean() const { return sum / weight; }
};

/// Sixteen bins a channel, without the empty ones.
std::vector<ColourSum> histogram_of(const Image& picture) {
  std::vector<ColourSum> bins(4096);
  for (std::size_t at = 0; at < picture.rgba.size(); at += 4) {
    const std::uint8_t* pixel = &picture.rgba[at];
    if (pixel[3] == 0) continue;
    // The colour of a nearly clear pixel is mostly rounding.
    const double weight = pixel[3] * pixel[3];
    bins[(pixel[0] & 0xf0) << 4 | (pixel[1] & 0xf0) | pixel[2] >> 4].add(
        {glm::dvec3(pixel[0], pixel[1], pixel[2]) * weight, weight});
  }
  std::erase_if(bins, [](const ColourSum& bin) { return bin.weight == 0; });
  return bins;
}

std::size_t nearest_of(const std::vector<glm::dvec3>& centres, glm::dvec3 colour) {
  return std::ranges::min_element(centres, {}, [&](glm::dvec3 centre) { return glm::distance(centre, colour); }) -
         centres.begin();
}

/// The heaviest bin, and then in turn the bin with the most weight × squared distance from those chosen.
std::vector<glm::dvec3> first_centres(const std::vector<ColourSum>& bins) {
  std::vector<glm::dvec3> centres{std::ranges::max(bins, {}, &ColourSum::weight).mean()};
  const auto score = [&](const ColourSum& bin) {
    const double apart = glm::distance(centres[nearest_of(centres, bin.mean())], bin.mean());
    return apart < kLeastApart ? 0 : apart * apart * bin.weight;
  };
  while (centres.size() < kMostMainColours) {
    const ColourSum best = std::ranges::max(bins, {}, score);
    if (score(best) == 0) break;
    centres.push_back(best.mean());
  }
  return centres;
}

}  // namespace

Figure::Figure(Image cut)
    : picture(std::move(cut)),
      pixels_per_unit(static_cast<float>(std::max(picture.size.width, picture.size.height))),
      half(glm::vec2(picture.size.width, picture.size.height) / (2 * pixels_per_unit)),
      distances(picture),
      colours(main_colours(picture)) {
  // The R2 sequence (Roberts 2018), in fixed point. It is laid over squares along the longer side, so as to be as even
  // one way as the other.
  constexpr std::uint32_t kStepAcross = 3242174889U, kStepDown = 2447445414U, kMostTries = 1 << 22;
  const int along = upright() ? 1 : 0;
  const float side = 2 * half[1 - along];
  const auto squares = static_cast<std::uint32_t>(std::ceil(1 / side));
  spots.reserve(kMostSpots + squares);
  std::uint32_t tries = 0;
  for (std::uint32_t round = 1; spots.size() < kMostSpots && tries < kMostTries; ++round) {
    const glm::vec2 first = glm::vec2(round * kStepAcross >> 8, round * kStepDown >> 8) * (0x1p-24f * side) - half;
    for (std::uint32_t square = 0; square < squares; ++square, ++tries) {
      const float shift = static_cast<float>(square) * side;
      const glm::vec2 place = first + (along == 0 ? glm::vec2(shift, 0) : glm::vec2(0, shift));
      const std::uint8_t* pixel = pixel_at(place);
      // Half-clear parts get their share, but a faint fringe gets none.
      if (pixel != nullptr && pixel[3] > 64 + scramble(tries) % 128)
        spots.push_back({place, Colour::from_levels({pixel[0], pixel[1], pixel[2]})});
    }
  }
  if (spots.empty()) spots.push_back({glm::vec2(0), colours.slots[0]});
  area = static_cast<float>(spots.size()) / static_cast<float>(tries) * static_cast<float>(squares) * side * side;
}

float Figure::hue_at(glm::vec2 point, Colour colour) const {
  if (plain()) return std::clamp(point[upright() ? 1 : 0] + 0.5f, 0.0f, 1.0f);
  // A logo's few colours each get a share of their own, however alike they are in lightness.
  if (colours.count <= 4)
    return (static_cast<float>(nearest_colour(colour)) + 0.5f) / static_cast<float>(colours.count);
  const int darkest = colours.slots[0].luma(), lightest = colours.items().back().luma();
  return std::clamp(static_cast<float>(colour.luma() - darkest) / static_cast<float>(lightest - darkest + 1), 0.0f,
                    1.0f);
}

int Figure::nearest_colour(Colour colour) const {
  const auto apart = [&](Colour other) {
    const glm::ivec3 step = other.levels() - colour.levels();
    return step.r * step.r + step.g * step.g + step.b * step.b;
  };
  return static_cast<int>(std::ranges::min_element(colours.items(), {}, apart) - colours.items().begin());
}

// k-means (Lloyd 1982) over a histogram of the picture's colours.
Stops main_colours(const Image& picture) {
  const std::vector<ColourSum> bins = histogram_of(picture);
  if (bins.empty()) return {};
  std::vector<glm::dvec3> centres = first_centres(bins);
  for (int round = 0; round < 4; ++round) {
    std::vector<ColourSum> clusters(centres.size()), fullest(centres.size());
    double total = 0;
    for (const ColourSum& bin : bins) {
      const std::size_t nearest = nearest_of(centres, bin.mean());
      clusters[nearest].add(bin);
      if (bin.weight > fullest[nearest].weight) fullest[nearest] = bin;
      total += bin.weight;
    }
    centres.clear();
    for (std::size_t i = 0; i < clusters.size(); ++i) {
      const bool flat = fullest[i].weight > 0.4 * clusters[i].weight;
      if (clusters[i].weight > kLeastShare * total) centres.push_back((flat ? fullest[i] : clusters[i]).mean());
    }
  }
  Stops stops;
  for (const glm::dvec3 centre : centres) stops.add(Colour::from_levels(centre + 0.5));
  std::ranges::sort(stops.items(), {}, [](Colour colour) { return std::pair(colour.luma(), colour.rgb); });
  return stops;
}

}  // namespace whorl
