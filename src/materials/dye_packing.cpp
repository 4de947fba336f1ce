// Snapshots of dye. Floats do not compress, so the simulation itself rounds them now and then, and a snapshot of that
// moment loses nothing by keeping whole numbers:
//   level₀ = round(384 √ρ),   level_c = round(256 · channel_c / ρ)
// Each is stored as its difference from left + above − above left, in a Rice code (Rice 1979).
#include <algorithm>
#include <atomic>
#include <bit>
#include <cmath>
#include <cstring>

#include "core/parallel.h"
#include "materials/dye_grid.h"

namespace whorl {
namespace {

constexpr float kDensitySteps = 384, kHueSteps = 256, kDensest = 1e5f;
constexpr int kBandRows = 48, kRiceBlock = 16;
/// A number whose high part is this large is written out in full.
constexpr std::uint32_t kEscape = 16;

std::int32_t nearest(float positive) { return static_cast<std::int32_t>(2 * positive + 1) >> 1; }
std::int32_t density_level(float density) {
  return nearest(std::sqrt(std::min(std::max(density, 0.0f), kDensest)) * kDensitySteps);
}
std::int32_t hue_level(float channel, float density) {
  return nearest(std::min(std::max(channel / (density + 1e-12f), 0.0f), 1.0f) * kHueSteps);
}
float density_of(std::int32_t level) {
  const float root = static_cast<float>(level) / kDensitySteps;
  return root * root;
}
float channel_of(std::int32_t level, float density) { return static_cast<float>(level) / kHueSteps * density; }

/// Writes numbers as a high part in unary and `low` plain bits, where each block chooses its own `low`.
class RiceWriter {
 public:
  explicit RiceWriter(std::size_t most_numbers) : bytes_(7 * most_numbers + 16) {}

  void write(std::span<const std::uint32_t> block) {
    std::uint32_t sum = 0;
    for (const std::uint32_t number : block) sum += number;
    if (sum == 0) return put(0, 5);
    const int low = static_cast<int>(std::bit_width(sum / (2 * kRiceBlock) * 5 / 4));
    put(low + 1, 5);
    for (const std::uint32_t number : block) {
      const std::uint32_t high = std::min(number >> low, kEscape);
      const int rest = high == kEscape ? 32 : low;
      put((std::uint64_t{number} & ((std::uint64_t{1} << rest) - 1)) << (high + 1) | 1U << high,
          static_cast<int>(high) + 1 + rest);
    }
  }
  /// With room after its end for a reader to load a word.
  [[nodiscard]] std::vector<std::uint8_t> code() const {
    return {bytes_.begin(), bytes_.begin() + static_cast<std::ptrdiff_t>(size_ + 9)};
  }

 private:
  void put(std::uint64_t bits, int count) {
    word_ |= bits << held_;
    held_ += count;
    std::memcpy(&bytes_[size_], &word_, sizeof word_);
    size_ += held_ / 8;
    word_ >>= held_ / 8 * 8;
    held_ %= 8;
  }

  std::vector<std::uint8_t> bytes_;
  std::size_t size_ = 0;
  std::uint64_t word_ = 0;
  int held_ = 0;
};
static_assert(std::endian::native == std::endian::little);

class RiceReader {
 public:
  explicit RiceReader(const std::uint8_t* bytes) : bytes_(bytes) {}

  void read(std::span<std::uint32_t> block) {
    const int low = static_cast<int>(peek() & 31) - 1;
    at_ += 5;
    if (low < 0) return std::fill(block.begin(), block.end(), 0);
    for (std::uint32_t& number : block) {
      const std::uint64_t word = peek();
      const auto high = static_cast<std::uint32_t>(std::countr_zero(word));
      const int rest = high == kEscape ? 32 : low;
      number = static_cast<std::uint32_t>(word >> (high + 1) & ((std::uint64_t{1} << rest) - 1)) |
               (high == kEscape ? 0 : high << low);
      at_ += high + 1 + rest;
    }
  }

 private:
  [[nodiscard]] std::uint64_t peek() const {
    std::uint64_t word = 0;
    std::memcpy(&word, bytes_ + at_ / 8, sizeof word);
    return word >> at_ % 8;
  }

  const std::uint8_t* bytes_;
  std::size_t at_ = 0;
};

/// One channel's levels along a row and along the last, each after a leading 0, and their differences with the sign in
/// the lowest bit.
struct LevelRows {
  explicit LevelRows(std::size_t columns) : now(columns + 1), above(columns + 1), differences(padded(columns)) {}

  [[nodiscard]] std::int32_t guess(std::size_t x) const { return now[x] + above[x + 1] - above[x]; }
  [[nodiscard]] std::span<std::uint32_t> block(std::size_t first) {
    return std::span(differences).subspan(first, kRiceBlock);
  }

  std::vector<std::int32_t> now, above;
  std::vector<std::uint32_t> differences;
};

}  // namespace

void DyeGrid::round() {
  if (cells_.x == 0) return;
  const std::size_t columns = cells_.x;
  parallel_for(cells_.y, kBandRows, [&](std::size_t begin, std::size_t end) {
    for (auto y = static_cast<int>(begin); y < static_cast<int>(end); ++y) {
      float* densities = &channels_[0][index(0, y)];
      for (int c = 1; c < channels(); ++c) {
        float* values = &channels_[c][index(0, y)];
        for (std::size_t x = 0; x < columns; ++x)
          values[x] = channel_of(hue_level(values[x], densities[x]), density_of(density_level(densities[x])));
      }
      for (std::size_t x = 0; x < columns; ++x) densities[x] = density_of(density_level(densities[x]));
    }
  });
  repeat_edges();
}

void DyeGrid::pack() {
  const std::size_t columns = cells_.x;
  std::vector<std::vector<std::uint8_t>> codes((cells_.y + kBandRows - 1) / kBandRows);
  std::atomic<bool> rounded = true;
  const auto pack_band = [&](int band) {
    RiceWriter writer(padded(columns) * kBandRows * channels());
    for (int c = 0; c < channels(); ++c) {
      LevelRows rows(columns);
      for (int y = band * kBandRows; y < std::min((band + 1) * kBandRows, cells_.y); ++y) {
        const float *densities = row(0, y).data(), *values = row(c, y).data();
        rows.above.swap(rows.now);
        std::int32_t* levels = &rows.now[1];
        int wrong = 0;
        for (std::size_t x = 0; c == 0 && x < columns; ++x) {
          levels[x] = density_level(values[x]);
          wrong += density_of(levels[x]) != values[x] ? 1 : 0;
        }
        for (std::size_t x = 0; c > 0 && x < columns; ++x) {
          levels[x] = hue_level(values[x], densities[x]);
          wrong += channel_of(levels[x], densities[x]) != values[x] ? 1 : 0;
        }
        if (wrong > 0) return rounded.store(false);
        for (std::size_t x = 0; x < columns; ++x) {
          const std::int32_t difference = levels[x] - rows.guess(x);
          rows.differences[x] = static_cast<std::uint32_t>(2 * difference ^ difference >> 31);
        }
        for (std::size_t x = 0; x < columns; x += kRiceBlock) writer.write(rows.block(x));
      }
    }
    codes[band] = writer.code();
  };
  parallel_for(codes.size(), 1, [&](std::size_t begin, std::size_t end) {
    for (std::size_t band = begin; band < end && rounded; ++band) pack_band(static_cast<int>(band));
  });
  if (!rounded) return;
  for (Column<float>& channel : channels_) Column<float>().swap(channel);
  for (const std::vector<std::uint8_t>& code : codes) packed_.emplace_back(code.begin(), code.end());
}

void DyeGrid::unpack() {
  if (packed_.empty()) return;
  const std::size_t columns = cells_.x;
  for (int c = 0; c < channels(); ++c) channels_[c].assign(index(0, cells_.y + kMargin), 0);
  const auto unpack_band = [&](int band) {
    RiceReader reader(packed_[band].data());
    for (int c = 0; c < channels(); ++c) {
      LevelRows rows(columns);
      for (int y = band * kBandRows; y < std::min((band + 1) * kBandRows, cells_.y); ++y) {
        rows.above.swap(rows.now);
        for (std::size_t x = 0; x < columns; x += kRiceBlock) reader.read(rows.block(x));
        const float* densities = row(0, y).data();
        float* values = &channels_[c][index(0, y)];
        for (std::size_t x = 0; x < columns; ++x) {
          const auto folded = static_cast<std::int32_t>(rows.differences[x]);
          const std::int32_t level = rows.now[x + 1] = rows.guess(x) + (folded >> 1 ^ -(folded & 1));
          values[x] = c == 0 ? density_of(level) : channel_of(level, densities[x]);
        }
      }
    }
  };
  parallel_for(packed_.size(), 1, [&](std::size_t begin, std::size_t end) {
    for (std::size_t band = begin; band < end; ++band) unpack_band(static_cast<int>(band));
  });
  packed_.clear();
  repeat_edges();
}

}  // namespace whorl
