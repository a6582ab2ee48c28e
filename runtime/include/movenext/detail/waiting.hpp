// The `current` of a routine's frame. It holds nothing: requests and results pass through the current Run.
//
//     current.Yield(w); state = 1; return true; resume_1: current.Rethrow();            // co_yield w
//     if (current.Await(w)) { state = 2; return true; } resume_2: current.Result(w);    // co_await w
//     current.Return(value);                                                            // co_return value
//
// `w` stays where it is until after the resume. A "copied" wait, which is `nullptr` or a class with a member
// type `CopiedWait`, need not: it is read at once, and no Rethrow() need follow.
#pragma once

#include <type_traits>
#include <utility>

#include "routine_block.hpp"
#include "wait_traits.hpp"

namespace mn::detail {

template <class R>
struct Returning {
  void Return(R value) const {
    ResultSlot<R>::In(currentRun->turn->block).box.emplace(std::forward<R>(value));
  }
};

template <>
struct Returning<void> {};

template <class R>
struct Waiting : Returning<R> {
  template <class W>
  MN_DETAIL_INLINE void Yield([[maybe_unused]] W&& wait) const {
    if constexpr (!std::is_null_pointer_v<std::remove_reference_t<W>>) Ask(detail::RequestFor(wait), false);
  }

  /// Always true: the scheduler resumes the routine at once if the wait is already over.
  template <class W>
  MN_DETAIL_INLINE bool Await([[maybe_unused]] W&& wait) const {
    if constexpr (!std::is_null_pointer_v<std::remove_reference_t<W>>) Ask(detail::RequestFor(wait), true);
    return true;
  }

  void Rethrow() const {
    if (currentRun->error) RethrowIfAny(std::exchange(currentRun->error, nullptr));
  }

  template <class W>
  AwaitResult<W> Result(W&& wait) const {
    Rethrow();
    return detail::ResultOf(wait, *currentRun);
  }

 private:
  static void Ask(const Request& request, bool awaits) {
    Run& run = *currentRun;
    run.request = request;
    run.awaits = awaits;
    run.interrupted = true;
  }
};

}  // namespace mn::detail
