#pragma once

#include <utility>

#include "../config.hpp"

namespace mn::detail {

// A program that only has Machines needs no library, so it defines this itself. A module must not, or it
// would have its own.
#if defined(MN_SHARED_RUNTIME) || MN_DETAIL_DLL
MN_DETAIL_DECLARE_PER_THREAD(bool, IsQuiet);
#else
MN_DETAIL_VISIBLE inline MN_DETAIL_THREAD_LOCAL bool ownIsQuiet = false;
MN_DETAIL_INLINE bool& IsQuiet() noexcept { return ownIsQuiet; }
#endif

/// While one exists on this thread, what is destroyed has been copied, moved or rolled back and has not
/// really ended, so Finally and ScopedCoroutine do nothing.
class Quiet {
 public:
  explicit Quiet(bool& flag = IsQuiet()) noexcept : flag_(flag), outer_(std::exchange(flag, true)) {}
  Quiet(const Quiet&) = delete;
  Quiet& operator=(const Quiet&) = delete;
  ~Quiet() { flag_ = outer_; }

 private:
  bool& flag_;
  bool outer_;
};

}  // namespace mn::detail
