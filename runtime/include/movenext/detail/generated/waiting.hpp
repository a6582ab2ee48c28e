// The `current` of a routine's frame. It holds nothing: requests and results pass through the current Run.
//
//     current.YieldOn(w); state = 1; return true; resume_1: current.Rethrow();    // co_yield w
//     current.Await(w); state = 2; return true; resume_2: current.Result(w);    // co_await w
//     current.Return(value);                                                    // co_return value
//
// A wait with no name is kept in a slot, which needs no guard if nothing else of its expression follows:
//
//     current.Await(wait, w); state = 3; return true; resume_3: current.Result(wait.Take());
//
// It always suspends: the scheduler resumes it at once if the wait is already over. `w` stays where it is
// until after the resume, but for two kinds that the frame need not keep:
//
// - `nullptr`, or a class with a member type `CopiedWait`, is read at once and cannot fail. Its result, if
//   it has one, is Overshoot().
// - A Routine that has just been made is handed over by YieldChild or AwaitChild. Its result is Result<R>().
#pragma once

#include <type_traits>
#include <utility>

#include "../routine_block.hpp"
#include "../waits/wait_traits.hpp"
#include "storage.hpp"

namespace mn::detail {

template <class R>
struct Returning {
  void Return(R value) const {
    MaybeSlot<R>& slot = ResultSlot<R>::In(CurrentRun()->turn->block).value;
    // A destructor that throws may undo a `co_return`, so there can be a second.
    slot.Destroy();
    slot.Filled(::new (slot.Raw()) Placed<R>(std::forward<R>(value)));
  }
};

template <>
struct Returning<void> {};

template <class R>
struct Waiting : Returning<R> {
  template <class W>
  MN_DETAIL_INLINE void YieldOn([[maybe_unused]] W&& wait) const {
    if constexpr (!std::is_null_pointer_v<std::remove_reference_t<W>>) Ask(detail::RequestFor(wait), false);
  }

  template <class W>
  MN_DETAIL_INLINE void Await([[maybe_unused]] W&& wait) const {
    if constexpr (!std::is_null_pointer_v<std::remove_reference_t<W>>) Ask(detail::RequestFor(wait), true);
  }

  template <class W, class Given>
  MN_DETAIL_INLINE void YieldOn(Slot<W>& slot, Given&& wait) const {
    Keep<W>(slot, static_cast<W&&>(wait), false);
  }

  template <class W, class Given>
  MN_DETAIL_INLINE void Await(Slot<W>& slot, Given&& wait) const {
    Keep<W>(slot, static_cast<W&&>(wait), true);
  }

  template <class Child>
  MN_DETAIL_INLINE void YieldChild(Child&& child) const {
    HandOver(detail::RequestFor(child), false);
  }

  template <class Child>
  MN_DETAIL_INLINE void AwaitChild(Child&& child) const {
    HandOver(detail::RequestFor(child), true);
  }

  static double Overshoot() { return CurrentRun()->overshoot; }

  template <class Given>
  Given Result() const {
    Rethrow();
    return detail::TakeChildResult<Given>(*CurrentRun());
  }

  void Rethrow() const {
    if (CurrentRun()->error) RethrowIfAny(std::exchange(CurrentRun()->error, nullptr));
  }

  template <class W>
  AwaitResult<W> Result(W&& wait) const {
    Rethrow();
    return detail::ResultOf(static_cast<W&&>(wait), *CurrentRun());
  }

  template <class W>
  MN_DETAIL_INLINE void Rethrow(Taken<W>&& /*wait*/) const {
    Rethrow();
  }

  template <class W>
  MN_DETAIL_INLINE AwaitResult<W> Result(Taken<W>&& wait) const {
    return Result(wait.slot->Forward());
  }

 private:
  template <class W>
  static void Keep(Slot<W>& slot, Identity<W>&& wait, bool awaits) {
    ::new (slot.Raw()) Placed<W>(static_cast<W&&>(wait));
    Taken<W> unlessAsked{&slot};
    Ask(detail::RequestFor(*slot), awaits);
    unlessAsked.slot = nullptr;
  }

  static void Ask(const Request& request, bool awaits) {
    Run& run = *CurrentRun();
    run.request = request;
    run.awaits = awaits;
    run.interrupted = true;
  }

  static void HandOver(const Request& request, bool awaits) {
    RoutineRef& handed = CurrentRun()->handed = std::exchange(*static_cast<RoutineRef*>(request.object), {});
    Ask(Request::On(Request::Kind::Routine, &handed), awaits);
  }
};

}  // namespace mn::detail
