#pragma once

#include <cstddef>
#include <deque>

namespace whorl {

/// A list that keeps its items' memory when it is cleared, so that filling it again allocates nothing. Items have a
/// clear() of their own, and stay where they are while the list grows.
template <typename T>
class Pool {
 public:
  T& add() {
    if (used_ == items_.size()) items_.emplace_back();
    T& item = items_[used_++];
    item.clear();
    return item;
  }

  void clear() { used_ = 0; }
  void remove_last() { --used_; }
  [[nodiscard]] std::size_t size() const { return used_; }
  [[nodiscard]] bool empty() const { return used_ == 0; }
  T& operator[](std::size_t index) { return items_[index]; }
  const T& operator[](std::size_t index) const { return items_[index]; }
  auto begin() { return items_.begin(); }
  auto end() { return items_.begin() + static_cast<std::ptrdiff_t>(used_); }
  [[nodiscard]] auto begin() const { return items_.begin(); }
  [[nodiscard]] auto end() const { return items_.begin() + static_cast<std::ptrdiff_t>(used_); }

 private:
  std::deque<T> items_;
  std::size_t used_ = 0;
};

}  // namespace whorl
