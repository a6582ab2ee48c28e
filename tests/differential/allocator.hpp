// Standard containers whose lives show, because their allocator logs.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "run_state.hpp"
#include "support.hpp"

namespace differential {

template <class T>
struct LoggingAllocator {
  using value_type = T;

  LoggingAllocator() = default;
  template <class Other>
  LoggingAllocator(const LoggingAllocator<Other>& /*other*/) {}

  T* allocate(std::size_t count) {
    if (!run.isCopying) Log(static_cast<int>(count));
    run.liveObjects++;
    return std::allocator<T>().allocate(count);
  }

  void deallocate(T* block, std::size_t count) {
    Note(-static_cast<int>(sizeof(T)));
    run.liveObjects--;
    std::allocator<T>().deallocate(block, count);
  }

  bool operator==(const LoggingAllocator& /*other*/) const { return true; }
  bool operator!=(const LoggingAllocator& /*other*/) const { return false; }
};

using Numbers = std::vector<int, LoggingAllocator<int>>;
using Letters = std::basic_string<char, std::char_traits<char>, LoggingAllocator<char>>;

}  // namespace differential
