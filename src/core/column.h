#pragma once

#include <cstddef>
#include <new>
#include <vector>

namespace whorl {

/// The widest SIMD vector, in floats. Arrays are padded to it, so that a kernel needs no loop for the remainder.
inline constexpr std::size_t kMaxLanes = 16;

/// Particles in one parallel block: a multiple of kMaxLanes, and small enough to stay in the first-level cache.
inline constexpr std::size_t kParticleBlock = 1024;

constexpr std::size_t padded(std::size_t count) { return (count + kMaxLanes - 1) / kMaxLanes * kMaxLanes; }

template <typename T>
struct CacheLineAllocator {
  using value_type = T;
  static constexpr std::align_val_t kAlignment{64};

  CacheLineAllocator() = default;
  template <typename U>
  CacheLineAllocator(const CacheLineAllocator<U>& /*other*/) {}

  T* allocate(std::size_t count) { return static_cast<T*>(::operator new(count * sizeof(T), kAlignment)); }
  void deallocate(T* memory, std::size_t /*count*/) { ::operator delete(memory, kAlignment); }
  friend bool operator==(CacheLineAllocator, CacheLineAllocator) { return true; }
};

/// One array of a structure of arrays, aligned for any SIMD target. Size it with padded().
template <typename T>
using Column = std::vector<T, CacheLineAllocator<T>>;

}  // namespace whorl
