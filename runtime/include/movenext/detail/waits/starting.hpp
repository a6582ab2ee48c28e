// What StartCoroutine takes: a Routine, or a callable that makes one.
#pragma once

#include <type_traits>
#include <utility>

#include "../../coroutine.hpp"
#include "../../lock.hpp"
#include "../../routine.hpp"
#include "../generated/table.hpp"

namespace mn::detail {

/// The owner of coroutines that are started on the scheduler itself.
inline constexpr Index kSchedulerOwner = 2;

/// Takes `routine`, unless it refuses to or runs out of memory.
Refusal StartOwned(Core& core, Index owner, RoutineRef& routine, const Lock* lock, Handle& started);

/// A routine, as the tool would write it, that keeps a closure while the routine which that makes runs.
template <class R, class Closure>
struct ClosureFrame {
  Closure closure;
  int state = 0;
  Waiting<R> current{};

  bool MoveNext() {
    if (std::exchange(state, kRunning) == kNotStarted) {
      current.AwaitChild(closure());
      state = 1;
      return true;
    }
    if constexpr (std::is_void_v<R>) {
      current.Rethrow();
    } else {
      current.Return(current.template Result<R>());
    }
    state = kFinished;
    return false;
  }

  static constexpr auto FrameTable() {
    using Kept = table::Member<Closure>;
    return table::Frame<2, 2, 0>{"(closure)",
                                 "",
                                 {0, 0},
                                 {table::Parameter<table::Dependent>("(closure)", "", Kept{0}, kFromOutside),
                                  table::Result<table::Dependent>(table::Member<Waiting<R>>{0})}};
  }
};

template <class R>
TypeTag<R> ResultOfScript(Routine<R>&& routine);
template <class Callable>
auto ResultOfScript(const Callable& callable)
    -> decltype(detail::ResultOfScript(std::declval<Callable&>()()));

template <class Script>
using ResultOfStarting = typename decltype(detail::ResultOfScript(std::declval<Script>()))::Type;
template <class Script>
using Started = Coroutine<ResultOfStarting<Script>>;

template <class R>
Coroutine<R> StartRoutine(Core& core, Index owner, Routine<R> routine, const Lock* lock) {
  Coroutine<R> started;
  ThrowIfRefused(StartOwned(core, owner, RoutineAccess::ToStart(routine), lock, started));
  return started;
}

template <class Script>
Started<Script> Start(Core& core, Index owner, Script&& script, const Lock* lock) {
  using R = ResultOfStarting<Script>;
  using Closure = std::decay_t<Script>;
  if constexpr (!std::is_invocable_v<Closure&>) {
    return detail::StartRoutine<R>(core, owner, std::forward<Script>(script), lock);
  } else if constexpr (std::is_empty_v<Closure> || std::is_pointer_v<Closure>) {
    Closure stateless = std::forward<Script>(script);
    return detail::StartRoutine<R>(core, owner, stateless(), lock);
  } else {
    const auto make = [&] { return ClosureFrame<R, Closure>{std::forward<Script>(script)}; };
    return detail::StartRoutine<R>(core, owner, {std::in_place, make}, lock);
  }
}

}  // namespace mn::detail
