// Sorts the operands of co_yield and co_await into kinds, and gives each one's Request and result.
#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>

// Asking a future needs std::chrono::seconds alone, and the whole of <chrono> is slow to compile.
#if defined(__GLIBCXX__) && __has_include(<bits/chrono.h>)
#include <bits/chrono.h>
#else
#include <chrono>
#endif

#include "../guarded.hpp"
#include "run.hpp"

namespace mn::detail {

/// The friend of the library's own waits. Each has `Request ToRequest()`, and `TakeResult(Run&)` if
/// `co_await` gives something. It has `MoveResult(Run&)` too if an rvalue gives something else, and a member
/// type `InGroups` if a group passes on what it gives or throws.
struct WaitAccess {
  template <class W>
  static auto ToRequest(W& wait) -> decltype(wait.ToRequest()) {
    return wait.ToRequest();
  }
  template <class W>
  static auto TakeResult(W& wait, Run& run) -> decltype(wait.TakeResult(run)) {
    return wait.TakeResult(run);
  }
  template <class W>
  static auto MoveResult(W& wait, Run& run) -> decltype(wait.MoveResult(run)) {
    return wait.MoveResult(run);
  }
  template <class W>
  static typename W::InGroups InGroups(W& wait);
};

template <template <class> class Expression, class W, class = void>
inline constexpr bool kHas = false;
template <template <class> class Expression, class W>
inline constexpr bool kHas<Expression, W, std::void_t<Expression<W>>> = true;

template <class W>
using ToRequestCall = decltype(WaitAccess::ToRequest(std::declval<W&>()));
template <class W>
using TakeResultCall = decltype(WaitAccess::TakeResult(std::declval<W&>(), std::declval<Run&>()));
template <class W>
using MoveResultCall = decltype(WaitAccess::MoveResult(std::declval<W&>(), std::declval<Run&>()));
template <class W>
using InGroupsCall = decltype(WaitAccess::InGroups(std::declval<W&>()));
template <class W>
using GetResultCall = decltype(std::declval<W&>().GetResult());
template <class W>
using KeepWaitingCall = decltype(static_cast<bool>(std::declval<W&>().KeepWaiting()));
template <class W>
using IsDoneCall = decltype(static_cast<bool>(std::declval<W&>().IsDone()));
template <class W>
using MoveNextCall = decltype(static_cast<bool>(std::declval<W&>().MoveNext()));
template <class W>
using CurrentCall = decltype(std::declval<W&>().Current());
template <class W>
using NullCurrentCall = std::enable_if_t<std::is_null_pointer_v<std::decay_t<CurrentCall<W>>>>;
template <class W>
using FutureCalls =
    std::void_t<decltype(std::declval<W&>().valid()), decltype(std::declval<W&>().get()),
                decltype(decltype(std::declval<W&>().wait_for(std::chrono::seconds()))::timeout)>;

enum class WaitKind { Invalid, Null, BuiltIn, KeepWaiting, IsDone, MoveNext, Future };

template <class W>
constexpr WaitKind KindOfWait() {
  if (std::is_null_pointer_v<W>) return WaitKind::Null;
  if (kHas<ToRequestCall, W>) return WaitKind::BuiltIn;
  if (kHas<KeepWaitingCall, W>) return WaitKind::KeepWaiting;
  if (kHas<IsDoneCall, W>) return WaitKind::IsDone;
  if (kHas<MoveNextCall, W> && (!kHas<CurrentCall, W> || kHas<NullCurrentCall, W>)) return WaitKind::MoveNext;
  if (kHas<FutureCalls, W>) return WaitKind::Future;
  return WaitKind::Invalid;
}

template <class W>
inline constexpr WaitKind kWaitKind = KindOfWait<std::remove_reference_t<W>>();

/// Compiles only if `W` is a wait.
template <class W>
constexpr bool CheckWait() {
  using Plain = std::remove_cv_t<std::remove_reference_t<W>>;
  constexpr bool isWait = kWaitKind<W> != WaitKind::Invalid;
  if constexpr (std::is_arithmetic_v<Plain>) {
    static_assert(isWait,
                  "a number is not a wait: write mn::WaitForSeconds(s), mn::WaitForFrames(n), or nullptr for "
                  "the next frame");
  } else if constexpr (kWaitKind<Plain> != WaitKind::Invalid) {
    static_assert(isWait, "waiting on this object changes it, so it cannot be const: remove the const");
  } else if constexpr (kHas<MoveNextCall, Plain>) {
    static_assert(isWait,
                  "an enumerator is not a wait: make the function return mn::Routine<>, or loop over it and "
                  "co_yield a wait for each element");
  } else if constexpr (std::is_invocable_v<Plain&>) {
    static_assert(isWait,
                  "a function is not a wait: write mn::WaitUntil(f) or mn::WaitWhile(f), or call it if it "
                  "returns an mn::Routine");
  } else {
    static_assert(
        isWait,
        "this is not a wait: write nullptr, an mn::Wait..., a Routine, a Coroutine, a Signal, an Event, a "
        "future, or an object with bool KeepWaiting() or bool IsDone()");
  }
  return true;
}

inline namespace MN_DETAIL_EXCEPTION_MODE {

template <class W>
bool IsOver(W& wait) {
  if constexpr (kWaitKind<W> == WaitKind::KeepWaiting) {
    return !wait.KeepWaiting();
  } else if constexpr (kWaitKind<W> == WaitKind::IsDone) {
    return static_cast<bool>(wait.IsDone());
  } else if constexpr (kWaitKind<W> == WaitKind::MoveNext) {
    return !wait.MoveNext();
  } else {
    if (!wait.valid()) Throw<InvalidOperation>("cannot wait on a future that has no state");
    const auto status = wait.wait_for(std::chrono::seconds(0));
    return status != decltype(status)::timeout;
  }
}

template <class W>
bool AskCondition(Run& run, void* object) noexcept {
  bool over = true;
  if (auto error = Guarded([&] { over = detail::IsOver(*static_cast<W*>(object)); }))
    run.error = std::move(error);
  return over;
}

template <class W>
Request RequestFor([[maybe_unused]] W& wait) {
  static_assert(CheckWait<W>());
  if constexpr (kWaitKind<W> == WaitKind::Null || kWaitKind<W> == WaitKind::Invalid) {
    return {};
  } else if constexpr (kWaitKind<W> == WaitKind::BuiltIn) {
    return WaitAccess::ToRequest(wait);
  } else {
    Request request = Request::On(Request::Kind::Condition, __builtin_addressof(wait));
    request.isOver = &AskCondition<W>;
    return request;
  }
}

template <class W>
decltype(auto) ResultOf([[maybe_unused]] W&& wait, [[maybe_unused]] Run& run) {
  if constexpr (!std::is_reference<W>::value && kHas<MoveResultCall, W>) {
    return WaitAccess::MoveResult(wait, run);
  } else if constexpr (kHas<TakeResultCall, W>) {
    return WaitAccess::TakeResult(wait, run);
  } else if constexpr (kHas<GetResultCall, W>) {
    return wait.GetResult();
  } else if constexpr (kWaitKind<W> == WaitKind::Future) {
    return wait.get();
  }
}

}  // namespace MN_DETAIL_EXCEPTION_MODE

/// What `co_await` gives for a `W`.
template <class W>
using AwaitResult = decltype(detail::ResultOf(std::declval<W>(), std::declval<Run&>()));

}  // namespace mn::detail
