#pragma once

#include <cstddef>
#include <vector>

#include "movenext/detail/pool.hpp"

namespace mn::detail {

template <class T>
struct PoolAllocator {
  using value_type = T;

  PoolAllocator() = default;
  template <class Other>
  PoolAllocator(const PoolAllocator<Other>& /*other*/) noexcept {}

  // NOLINTBEGIN(bugprone-sizeof-expression): T may rightly be a pointer.
  T* allocate(std::size_t count) { return static_cast<T*>(AllocateBlock(count * sizeof(T), alignof(T))); }
  void deallocate(T* memory, std::size_t count) noexcept {
    FreeBlock(static_cast<void*>(memory), count * sizeof(T), alignof(T));
  }
  // NOLINTEND(bugprone-sizeof-expression)

  bool operator==(const PoolAllocator& /*other*/) const { return true; }
  bool operator!=(const PoolAllocator& /*other*/) const { return false; }
};

/// For short-lived lists, which then allocate nothing once the pool is warm.
template <class T>
using PooledVector = std::vector<T, PoolAllocator<T>>;

}  // namespace mn::detail
