// The compiled library neither throws nor catches, so one build of it serves programs with and without
// exceptions. It calls user code through Guarded, and hands errors back for these headers to throw.
#pragma once

#include <exception>
#include <utility>

#include "../errors.hpp"
#include "config.hpp"

namespace mn::detail {

/// Why the library turned a call down, or null if it did not.
using Refusal = const char*;

inline namespace MN_DETAIL_EXCEPTION_MODE {

/// Calls `action` and returns what it threw, if anything.
template <class Action>
std::exception_ptr Guarded(Action&& action) noexcept {
#if MN_DETAIL_EXCEPTIONS
  try {
    action();
  } catch (...) {
    return std::current_exception();
  }
#else
  action();
#endif
  return nullptr;
}

inline void RethrowIfAny([[maybe_unused]] std::exception_ptr error) {
#if MN_DETAIL_EXCEPTIONS
  if (error) std::rethrow_exception(std::move(error));
#endif
}

inline void ThrowIfRefused(Refusal refusal) {
  if (refusal != nullptr) Throw<InvalidOperation>(refusal);
}

}  // namespace MN_DETAIL_EXCEPTION_MODE
}  // namespace mn::detail
