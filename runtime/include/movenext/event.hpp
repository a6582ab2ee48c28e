#pragma once

#include <type_traits>
#include <utility>

#include "detail/block.hpp"
#include "detail/waits/counted.hpp"
#include "signal.hpp"

namespace mn {
namespace detail {

/// The part of an Event that does not depend on its values.
class AnyEvent {
 protected:
  bool HasReaders() const noexcept;
  /// If memory runs out, nobody gets it.
  void Post(const CountedRef& value);

 private:
  friend class Core;
  friend class OwnedEvents;
  friend struct WaitAccess;

  using InGroups = std::true_type;
  Request ToRequest() const { return Request::On(Request::Kind::Event, this); }

  Signal signal_;
};

template <class T>
struct Fired : Message {
  explicit Fired(T&& given) : Message{{&Destroy}}, value(std::move(given)) {
    if (!std::is_trivially_copyable_v<T> || std::is_arithmetic_v<T> || alignof(T) < alignof(void*)) return;
    words = static_cast<const void*>(__builtin_addressof(value));
    wordCount =
        sizeof(Fired::value) / sizeof(void*);  // NOLINT(bugprone-sizeof-expression): it may be a pointer.
  }
  static void Destroy(Counted& self) noexcept { detail::DeletePooled(&static_cast<Fired&>(self)); }

  T value;
};

}  // namespace detail

/// A signal that carries a value. `co_await event` gives a copy of the first one fired since the wait began,
/// in the condition pass. A coroutine that waits on it again, with no suspension on anything else in between,
/// gets the next that it has not seen, at once if there is one. So a loop misses none, also through a group.
///
/// Destroying it stops the coroutines that can then never go on, but the values that have been fired still
/// arrive, and a loop that then comes back to it is stopped. It may serve several schedulers of one thread,
/// and may outlive them.
template <class T>
class Event : public detail::AnyEvent {
  static_assert(std::is_object_v<T>, "an event's values are copied: use mn::Signal for none, or a pointer");

 public:
  /// Never runs a coroutine. With no waiter the value is dropped.
  void Fire(T value) {
    if (HasReaders()) Post(detail::CountedRef(detail::NewPooled<detail::Fired<T>>(std::move(value))));
  }

 private:
  friend struct detail::WaitAccess;

  // The event may be gone by now.
  static T TakeResult(detail::Run& run) {
    const detail::CountedRef fired = std::move(run.received);
    return fired.As<detail::Fired<T>>().value;
  }
};

namespace detail {

template <class T, class Facts>
struct Row<Event<T>, Facts> : RowOfContent<Signal, Known<>> {};

}  // namespace detail
}  // namespace mn
