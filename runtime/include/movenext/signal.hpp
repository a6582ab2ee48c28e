#pragma once

#include "detail/frames/types.hpp"
#include "detail/waits/wait_traits.hpp"

namespace mn {
namespace detail {
class AnyEvent;
class OwnedEvents;
struct Subscription;
}  // namespace detail

/// An event with no value. The wait is over once `Fire()` has been called since it began, or the signal has
/// been destroyed, and costs nothing meanwhile. Waiters resume in the condition pass, never inside `Fire()`.
///
/// A signal may serve several schedulers of one thread, and may outlive them.
class Signal {
 public:
  constexpr Signal() noexcept {
    if (!__builtin_is_constant_evaluated()) NoteMade();
  }
  Signal(const Signal&) = delete;
  Signal& operator=(const Signal&) = delete;
  ~Signal();

  void Fire();

 private:
  friend class detail::AnyEvent;
  friend class detail::Core;
  friend class detail::OwnedEvents;
  friend struct detail::WaitAccess;

  void NoteMade() const noexcept;
  detail::Request ToRequest() const { return detail::Request::On(detail::Request::Kind::Signal, this); }

  mutable detail::Subscription* subscriptions_ = nullptr;  // One for each scheduler that has waited on it.
};

namespace detail {

/// A signal has no state but its waiters, and a restore hands them to the new one.
template <class Facts>
struct Row<Signal, Facts> {
  static void Copy(void* to, const void* /*from*/, Copier& /*copier*/) { ::new (to) Signal(); }
  static constexpr Type kType = detail::WithOwnMove<Signal, false>(
      {Type::Kind::Signal, kPiecewise | kHasSignal, 0, 0, nullptr, 0, &Copy});
};

}  // namespace detail
}  // namespace mn
