// What StartCoroutine takes: a Routine, or a callable that makes one.
#pragma once

#include <type_traits>
#include <utility>

#include "../../coroutine.hpp"
#include "../../lock.hpp"
#include "../../routine.hpp"
#include "closure_frame.hpp"

namespace mn::detail {

/// The owner of coroutines that are started on the scheduler itself.
inline constexpr Index kSchedulerOwner = 2;

/// Takes `routine`, unless it refuses to or runs out of memory.
Refusal StartOwned(Core& core, Index owner, RoutineRef& routine, const Lock* lock, Handle& started);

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
    const auto make = [&] { return ClosureFrame<R, Closure>{{std::in_place, std::forward<Script>(script)}}; };
    return detail::StartRoutine<R>(core, owner, {std::in_place, make}, lock);
  }
}

}  // namespace mn::detail
