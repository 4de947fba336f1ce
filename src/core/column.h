#pragma once

#include <algorithm>
#include <cstddef>
#include <new>
#include <utility>
#include <vector>

namespace whorl {

/// The widest SIMD vector, in floats. Arrays are padded to it, so that a kernel needs no loop for the remainder.
inline constexpr std::size_t kMaxLanes = 16;

/// Particles in one parallel block: a multiple of kMaxLanes, and small enough to stay in the first-level cache.
inline constexpr std::size_t kParticleBlock = 1024;

constexpr std::size_t padded(std::size_t count) { return (count + kMaxLanes - 1) / kMaxLanes * kMaxLanes; }

/// Counts the bytes of the Columns that this thread allocates while it is in scope. An allocation past the limit throws
/// std::bad_alloc. A state keeps its arrays in Columns, so copying one under a budget measures its size.
class ColumnBudget {
 public:
  explicit ColumnBudget(std::size_t limit) : limit_(limit), outer_(std::exchange(current(), this)) {}
  ColumnBudget(const ColumnBudget&) = delete;
  ColumnBudget& operator=(const ColumnBudget&) = delete;
  ~ColumnBudget() { current() = outer_; }

  /// The bytes that are allocated now, and the most so far.
  [[nodiscard]] std::size_t spent() const { return spent_; }
  [[nodiscard]] std::size_t peak() const { return peak_; }
  static void refund(std::size_t bytes) {
    if (ColumnBudget* budget = current()) budget->spent_ -= std::min(bytes, budget->spent_);
  }
  static void spend(std::size_t bytes) {
    ColumnBudget* budget = current();
    if (budget == nullptr) return;
    budget->spent_ += bytes;
    budget->peak_ = std::max(budget->peak_, budget->spent_);
    if (budget->spent_ > budget->limit_) throw std::bad_alloc();
  }

 private:
  static ColumnBudget*& current() {
    thread_local ColumnBudget* budget = nullptr;
    return budget;
  }

  std::size_t limit_, spent_ = 0, peak_ = 0;
  ColumnBudget* outer_;
};

template <typename T>
struct CacheLineAllocator {
  using value_type = T;
  static constexpr std::align_val_t kAlignment{64};

  CacheLineAllocator() = default;
  template <typename U>
  CacheLineAllocator(const CacheLineAllocator<U>& /*other*/) {}

  T* allocate(std::size_t count) {
    ColumnBudget::spend(count * sizeof(T));
    return static_cast<T*>(::operator new(count * sizeof(T), kAlignment));
  }
  void deallocate(T* memory, std::size_t count) {
    ColumnBudget::refund(count * sizeof(T));
    ::operator delete(memory, kAlignment);
  }
  friend bool operator==(CacheLineAllocator, CacheLineAllocator) { return true; }
};

/// One array of a structure of arrays, aligned for any SIMD target. Size it with padded().
template <typename T>
using Column = std::vector<T, CacheLineAllocator<T>>;

/// A member that is only working memory. Copying its owner gives an empty one, and assigning leaves it as it is.
template <typename T>
struct Scratch : T {
  Scratch() = default;
  Scratch(const Scratch& /*other*/) : T() {}
  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): it copies nothing.
  Scratch& operator=(const Scratch& /*other*/) { return *this; }
};

}  // namespace whorl
