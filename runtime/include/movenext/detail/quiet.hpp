#pragma once

#include <utility>

#include "config.hpp"

namespace mn::detail {

/// While one exists on this thread, what is destroyed has been copied, moved or rolled back and has not
/// really ended, so Finally and ScopedCoroutine do nothing.
class Quiet {
 public:
  Quiet() noexcept : outer_(std::exchange(isOn, true)) {}
  Quiet(const Quiet&) = delete;
  Quiet& operator=(const Quiet&) = delete;
  ~Quiet() { isOn = outer_; }

  static inline MN_DETAIL_THREAD_LOCAL bool isOn = false;

 private:
  bool outer_;
};

}  // namespace mn::detail
