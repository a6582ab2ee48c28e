// What a routine can co_yield or co_await, besides nullptr, routines, handles, signals, events, futures,
// groups and objects of its own with KeepWaiting() or IsDone(), for which `co_await` gives GetResult() if
// they have it.
//
// `co_yield w` always suspends: if `w` is already over, it resumes as `nullptr` does. `co_await w` suspends
// only if it must. A time wait holds no progress, so one object can serve any number of waits.
#pragma once

#include <cstdint>
#include <type_traits>
#include <utility>

#include "detail/frames/types.hpp"
#include "detail/waits/wait_traits.hpp"

namespace mn {
namespace detail {

/// A wait that is no more than its kind and a number.
template <Request::Kind kKind>
class PlainWait {
 public:
  using CopiedWait = void;

 protected:
  constexpr explicit PlainWait(double amount = 0) : amount_(amount) {
    const bool isPositive = amount > 0;
    if (!isPositive && !(amount <= 0)) Throw<InvalidOperation>("the time of a wait cannot be NaN");
  }

 private:
  friend struct WaitAccess;
  Request ToRequest() const { return Request::For(kKind, amount_); }

  double amount_;
};

template <Request::Kind kKind>
class TimeWait : public PlainWait<kKind> {
 protected:
  constexpr explicit TimeWait(double seconds) : PlainWait<kKind>(seconds) {}

 private:
  friend struct WaitAccess;
  static double TakeResult(const Run& run) { return run.overshoot; }
};

}  // namespace detail

/// Over when `frames` frames have come, or at once if that is not positive.
struct WaitForFrames : detail::PlainWait<detail::Request::Kind::Frames> {
  MN_DETAIL_WAIT constexpr explicit WaitForFrames(std::int64_t frames)
      : PlainWait(static_cast<double>(frames)) {}

  template <class Real, std::enable_if_t<std::is_floating_point_v<Real>, int> = 0>
  [[deprecated(
      "frames are whole, so a fraction is dropped: write mn::WaitForSeconds(s), or round it to an integer")]]
  constexpr explicit WaitForFrames(Real frames)
      : WaitForFrames(static_cast<std::int64_t>(frames)) {}
};

/// Over when `time` has advanced by `seconds`, or at once if that is not positive. `co_await` gives the
/// seconds by which it overshot. NaN throws InvalidOperation.
struct WaitForSeconds : detail::TimeWait<detail::Request::Kind::Seconds> {
  MN_DETAIL_WAIT constexpr explicit WaitForSeconds(double seconds) : TimeWait(seconds) {}
};

/// WaitForSeconds by `unscaledTime`.
struct WaitForSecondsRealtime : detail::TimeWait<detail::Request::Kind::Realtime> {
  MN_DETAIL_WAIT constexpr explicit WaitForSecondsRealtime(double seconds) : TimeWait(seconds) {}
};

/// Over when the clock's `time` reaches `time`, for periods that do not drift. `co_await` gives the seconds
/// by which it overshot.
struct WaitUntilTime : detail::TimeWait<detail::Request::Kind::UntilTime> {
  MN_DETAIL_WAIT constexpr explicit WaitUntilTime(double time) : TimeWait(time) {}
};

/// Over at the next `EndFixedStep`.
struct WaitForFixedUpdate : detail::PlainWait<detail::Request::Kind::FixedUpdate> {
  MN_DETAIL_WAIT constexpr WaitForFixedUpdate() : PlainWait(0) {}
};

/// Over at the next `EndFrame`.
struct WaitForEndOfFrame : detail::PlainWait<detail::Request::Kind::EndOfFrame> {
  MN_DETAIL_WAIT constexpr WaitForEndOfFrame() : PlainWait(0) {}
};

/// Already over while this frame's coroutines have used less wall time than `SetFrameBudget` allows, and
/// otherwise over in the next frame. It is the one wait that reads a real clock.
struct TimeSlice : detail::PlainWait<detail::Request::Kind::TimeSlice> {
  MN_DETAIL_WAIT constexpr TimeSlice() : PlainWait(0) {}
};

/// Over when `predicate()` is true. It is asked at once, then once a frame; what it throws is thrown at
/// the wait.
template <class Predicate>
class WaitUntil {
  static_assert(!std::is_arithmetic<Predicate>::value,
                "this value is read only once: write mn::WaitUntil([&] { return condition; })");

 public:
  MN_DETAIL_WAIT explicit WaitUntil(Predicate predicate) : predicate_(std::move(predicate)) {}
  bool KeepWaiting() { return !predicate_(); }
  template <class P = Predicate, class = decltype(std::declval<const P&>()())>
  bool KeepWaiting() const {
    return !predicate_();
  }

 private:
  Predicate predicate_;
};

/// Over when `predicate()` is false, asked as for WaitUntil.
template <class Predicate>
class WaitWhile {
  static_assert(!std::is_arithmetic<Predicate>::value,
                "this value is read only once: write mn::WaitWhile([&] { return condition; })");

 public:
  MN_DETAIL_WAIT explicit WaitWhile(Predicate predicate) : predicate_(std::move(predicate)) {}
  bool KeepWaiting() { return static_cast<bool>(predicate_()); }
  template <class P = Predicate, class = decltype(std::declval<const P&>()())>
  bool KeepWaiting() const {
    return static_cast<bool>(predicate_());
  }

 private:
  Predicate predicate_;
};

namespace detail {
template <class Predicate, class Facts>
struct Row<WaitUntil<Predicate>, Facts> : RowOfContent<Predicate, Facts> {};
template <class Predicate, class Facts>
struct Row<WaitWhile<Predicate>, Facts> : RowOfContent<Predicate, Facts> {};
template <class Facts>
struct Row<WaitForFrames, Facts> : RowOfContent<double, Known<>> {};
template <class Facts>
struct Row<WaitForSeconds, Facts> : RowOfContent<double, Known<>> {};
template <class Facts>
struct Row<WaitForSecondsRealtime, Facts> : RowOfContent<double, Known<>> {};
template <class Facts>
struct Row<WaitUntilTime, Facts> : RowOfContent<double, Known<>> {};
template <class Facts>
struct Row<WaitForFixedUpdate, Facts> : RowOfContent<double, Known<>> {};
template <class Facts>
struct Row<WaitForEndOfFrame, Facts> : RowOfContent<double, Known<>> {};
template <class Facts>
struct Row<TimeSlice, Facts> : RowOfContent<double, Known<>> {};
}  // namespace detail

}  // namespace mn
