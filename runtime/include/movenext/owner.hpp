#pragma once

#include <string_view>
#include <utility>

#include "coroutine.hpp"
#include "lock.hpp"
#include "routine.hpp"

namespace mn {

class Scheduler;

namespace detail {

/// The owner of coroutines that are started on the scheduler itself.
inline constexpr Index kSchedulerOwner = 1;

/// Takes `routine`, unless it refuses to or runs out of memory.
Refusal StartOwned(Core& core, Index owner, RoutineRef& routine, const Lock* lock, Handle& started);

template <class R>
Coroutine<R> Start(Core& core, Index owner, Routine<R>& routine, const Lock* lock) {
  Coroutine<R> started;
  ThrowIfRefused(StartOwned(core, owner, RoutineAccess::ToStart(routine), lock, started));
  return started;
}

}  // namespace detail

/// Ties coroutines to the life of an entity. Declare it as the entity's last member, so that they stop
/// before the members that they use are destroyed. It may outlive its scheduler.
class Owner {
 public:
  explicit Owner(Scheduler& scheduler);
  Owner(const Owner&) = delete;
  Owner& operator=(const Owner&) = delete;
  /// Stops its coroutines.
  virtual ~Owner() { Close(); }

  /// Runs `routine` to its first suspension now. On an inactive owner it is `Stopped` without running.
  template <class R>
  Coroutine<R> StartCoroutine(Routine<R> routine) {
    return detail::Start(*core_, index_, routine, nullptr);
  }
  template <class R>
  Coroutine<R> StartCoroutine(Routine<R> routine, const Lock& lock) {
    return detail::Start(*core_, index_, routine, &lock);
  }

  void StopCoroutine(const Coroutine<>& coroutine) noexcept { coroutine.Stop(); }
  /// Stops, in start order, its coroutines whose started function has this unqualified name.
  void StopCoroutine(std::string_view name) noexcept;
  /// Stops its coroutines in start order. Those started meanwhile survive.
  void StopAllCoroutines() noexcept;

  /// Pauses its coroutines, and any started later from their first suspension. This is a flag, not a count,
  /// and is separate from each coroutine's own.
  void Pause() noexcept;
  void Resume() noexcept;
  bool IsPaused() const noexcept;

  /// False stops its coroutines for good, and true lets new ones start.
  virtual void SetActive(bool active) { StoreActive(active); }
  bool IsActive() const noexcept;

 private:
  friend class Scene;

  void StoreActive(bool active) noexcept;
  void Close() noexcept;

  detail::Core* core_;
  detail::Index index_;
};

}  // namespace mn
