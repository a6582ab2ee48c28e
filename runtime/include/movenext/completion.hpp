#pragma once

#include <atomic>
#include <exception>
#include <optional>
#include <type_traits>
#include <utility>

#include "detail/waits/copies.hpp"
#include "detail/waits/counted.hpp"
#include "detail/waits/wait_traits.hpp"

namespace mn {
namespace detail {

struct Watch;

/// What the copies of a Completion share, but for its value.
struct CompletionState : Message {
  /// Makes it done, and tells the schedulers that wait on it.
  void Publish() noexcept;

  std::atomic<bool> isClaimed{false};
  std::atomic<bool> isDone{false};
  std::atomic<bool> isLocked{false};  ///< Guards `watches`.
  Watch* watches = nullptr;
  std::size_t rank = 0;  ///< Among all completions, by when they were done.
};

template <class T>
struct CompletionOf : CompletionState {
  CompletionOf() : CompletionState{{{&Destroy}}} {}
  static void Destroy(Counted& self) noexcept { delete &static_cast<CompletionOf&>(self); }

  std::optional<std::conditional_t<std::is_void_v<T>, bool, T>> value;
};

}  // namespace detail

/// A result that comes once, from a callback or a job. Copies share it, and so does a snapshot. Its calls are
/// safe from any thread. Waiters are not polled, and resume in the next condition pass.
///
/// `co_await` gives a copy of the value, or throws the failure. A value that cannot be copied is moved to the
/// first waiter, and any other gets InvalidOperation.
template <class T = void>
class Completion {
 public:
  Completion() : state_(new State()) {}
  // It has no move, so that it is never empty.
  Completion(const Completion&) = default;
  Completion& operator=(const Completion&) = default;

  /// The first call of these wins, and returns true. If making the value throws, that is the failure.
  template <class Value = T, std::enable_if_t<std::is_convertible_v<Value, T>, int> = 0>
  bool Complete(Value&& value) const {
    return Settle([&](State& state) { state.value.emplace(std::forward<Value>(value)); });
  }
  template <class Value = T, std::enable_if_t<std::is_void_v<Value>, int> = 0>
  bool Complete() const {
    return Settle([](State& state) { state.value = true; });
  }
  /// A null `error` throws InvalidOperation.
  bool Fail(std::exception_ptr error) const {
    if (!error) detail::Throw<InvalidOperation>("a Completion cannot fail with a null exception");
    return Settle([&](State& state) { state.error = std::move(error); });
  }

  bool IsDone() const noexcept { return state_.As<State>().isDone.load(std::memory_order_acquire); }

 private:
  friend struct detail::WaitAccess;
  using State = detail::CompletionOf<T>;
  using InGroups = std::true_type;

  template <class Write>
  bool Settle(Write write) const {
    State& state = state_.As<State>();
    if (state.isClaimed.exchange(true, std::memory_order_relaxed)) return false;
    if (std::exception_ptr error = detail::Guarded([&] { write(state); })) state.error = std::move(error);
    // Once it is done, its waiter may destroy this very object.
    const detail::CountedRef kept = state_;
    state.Publish();
    return true;
  }

  detail::Request ToRequest() const {
    return detail::Request::On(detail::Request::Kind::Completion, &state_);
  }

  // The completion may be gone by now. The scheduler has thrown its failure.
  static T TakeResult(detail::Run& run) {
    const detail::CountedRef received = std::move(run.received);
    State& state = received.As<State>();
    if (!state.value)
      detail::Throw<InvalidOperation>("the Completion has failed, or its value has been taken");
    if constexpr (std::is_void_v<T>) {
      return;
    } else if constexpr (detail::Copies<T>::value) {
      return *state.value;
    } else {
      return *std::exchange(state.value, std::nullopt);
    }
  }

  detail::CountedRef state_;
};

namespace detail {

template <class T, class Facts>
struct Row<Completion<T>, Facts> : RowOfValue<CountedRef> {};

}  // namespace detail
}  // namespace mn
