// Every change to a scheduler gets its memory before it changes anything, and undoing a change needs none.
// Where there is no caller to throw to, the coroutine that needed the memory fails: see TaskTree::Starve.
#pragma once

#include <exception>
#include <new>
#include <vector>

#include "movenext/detail/config.hpp"

namespace mn::detail {

/// Whether there was memory for `grow`, which must run no user code but the allocator.
template <class Grow>
bool Fits(Grow grow) noexcept {
#if MN_DETAIL_EXCEPTIONS
  try {
    grow();
  } catch (const std::bad_alloc&) {
    return false;
  }
#else
  grow();
#endif
  return true;
}

/// The C++ runtime keeps memory in reserve for this.
inline std::exception_ptr OutOfMemory() noexcept { return std::make_exception_ptr(std::bad_alloc()); }

/// Makes the next push_back unable to fail. Doubling would leave up to a whole element unused for each
/// coroutine.
template <class T>
void ReserveOneMore(std::vector<T>& list) {
  if (list.size() == list.capacity()) list.reserve(list.size() + (list.size() / 5) + 64);
}

}  // namespace mn::detail
