#pragma once

#include <type_traits>
#include <utility>

#include "detail/generated/waiting.hpp"
#include "detail/routine_block.hpp"

namespace mn {
namespace detail {
struct RoutineAccess;
}

/// A coroutine that has not started: what a generator for the scheduler returns, as `IEnumerator` is in
/// Unity. `co_return value` gives its result. Start it with `StartCoroutine`, or wait on it to run it as a
/// part of the waiting coroutine. Either uses it up, and using an empty one throws InvalidOperation.
template <class R = void>
class [[nodiscard]] Routine {
 public:
  Routine() = default;

  /// For generated code.
  template <class Make>
  Routine(std::in_place_t /*tag*/, Make make)
      : routine_(detail::RoutineOperations<R, detail::FrameFrom<Make>>::Start(make)) {}

  Routine(Routine&& other) noexcept : routine_(std::exchange(other.routine_, {})) {}
  Routine& operator=(Routine other) noexcept {
    std::swap(routine_, other.routine_);
    return *this;
  }
  ~Routine() {
    if (routine_.block != nullptr) detail::DiscardRoutine(routine_);
  }

  /// False if it is empty.
  explicit operator bool() const noexcept { return routine_.block != nullptr; }

 private:
  friend struct detail::RoutineAccess;
  friend struct detail::WaitAccess;

  using InGroups = std::bool_constant<!std::is_void_v<R>>;

  detail::Request ToRequest() {
    if (!*this) detail::Throw<InvalidOperation>("cannot wait on an empty Routine: each runs only once");
    if (routine_.type->runtime != detail::kRuntimeMark)
      detail::Throw<InvalidOperation>(detail::kOtherRuntime);
    return detail::Request::On(detail::Request::Kind::Routine, &routine_);
  }

  static R TakeResult([[maybe_unused]] detail::Run& run) {
    if constexpr (!std::is_void_v<R>) return detail::TakeChildResult<R>(run);
  }

  detail::RoutineRef routine_;
};

namespace detail {

struct RoutineAccess {
  /// For whatever will start it, and leave it empty.
  template <class R>
  static RoutineRef& ToStart(Routine<R>& routine) {
    if (!routine) Throw<InvalidOperation>("cannot start an empty Routine: each runs only once");
    return routine.routine_;
  }
};

template <class R>
struct RowOfRoutine {
  static constexpr Type kType = detail::WithOwnMove<Routine<R>, false>({Type::Kind::Routine, kOfErasedFrame});
};

template <class R, class Facts>
struct Row<Routine<R>, Facts> : RowOfRoutine<R> {};

}  // namespace detail
}  // namespace mn
