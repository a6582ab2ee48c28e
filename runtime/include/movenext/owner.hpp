#pragma once

#include <limits>
#include <new>
#include <string_view>
#include <utility>

#include "clock.hpp"
#include "detail/waits/event_key.hpp"
#include "detail/waits/starting.hpp"
#include "event.hpp"
#include "owner_id.hpp"

namespace mn {

class Scene;
class Scheduler;

namespace detail {

inline double NotNegative(double value, const char* name) {
  if (!(value >= 0)) Throw<InvalidOperation>(name, " cannot be NaN or negative");
  return value;
}

inline double Finite(double value, const char* name) {
  if (value > (std::numeric_limits<double>::max)()) Throw<InvalidOperation>(name, " cannot be infinite");
  return NotNegative(value, name);
}

/// The calls of an Owner, a Behaviour and `scheduler[id]`. A bad argument throws InvalidOperation, and
/// changes nothing.
class AnyOwner {
 public:
  /// Runs a Routine to its first suspension now. On an inactive owner it is `Stopped` without running. In
  /// place of the Routine it takes a generator lambda with no parameters, and keeps the closure as long as
  /// that runs.
  template <class Script>
  Started<Script> StartCoroutine(Script&& script) {
    return detail::Start(*core_, Find(), std::forward<Script>(script), nullptr);
  }
  template <class Script>
  Started<Script> StartCoroutine(Script&& script, const Lock& lock) {
    return detail::Start(*core_, Find(), std::forward<Script>(script), &lock);
  }

  void StopCoroutine(const Coroutine<>& coroutine) noexcept { coroutine.Stop(); }
  /// Stops, in start order, its coroutines whose started function has this unqualified name.
  void StopCoroutine(std::string_view name) noexcept;
  /// Stops its coroutines in start order. Those started meanwhile survive, and so do its children's.
  void StopAllCoroutines() noexcept;

  /// Pauses its coroutines, and any started later from their first suspension. This is a flag, not a count,
  /// and is separate from each coroutine's own.
  void Pause() noexcept;
  /// Undoes only Pause().
  void Resume() noexcept;
  /// Pauses it until `seconds` of the scheduler's unscaled time have passed: it runs again in the frame that
  /// reaches that time. Of two that overlap, the later end counts.
  void PauseFor(double seconds) { StorePauseFor(NotNegative(seconds, "the time of a pause")); }
  /// For any cause: Pause(), PauseFor(), a ScopedPause or an ancestor.
  bool IsPaused() const noexcept;

  /// False while it or an ancestor has been made inactive.
  bool IsActive() const noexcept;

  /// It is paused and inactive while an ancestor is, and its time runs at its parent's pace, from where it is
  /// now. When a parent is destroyed its children go to its own. Null, or a default id, detaches it. A cycle
  /// is refused, and so is a parent that has been destroyed or is another scheduler's.
  void SetParent(const AnyOwner* parent) { ThrowIfRefused(TrySetParent(parent)); }
  void SetParent(OwnerId parent) {
    const AnyOwner named(core_, parent);
    SetParent(parent ? &named : nullptr);
  }

  /// From the next frame its time runs at `scale` times its parent's, or the scheduler's. Scaled waits and
  /// lock timeouts count that time, also those that have begun.
  void SetTimeScale(double scale) { StoreTimeScale(Finite(scale, "timeScale")); }
  double TimeScale() const noexcept;
  /// The scheduler's clock as of this call, with its own `time` and `deltaTime`, and as `timeScale` the
  /// product of all the scales that apply to it.
  const Clock& Time() const noexcept;

  /// For Describe(), Inspect(), error reports and the profiler.
  void SetName(std::string_view name);
  std::string_view Name() const noexcept;

  /// False leaves its coroutines and its descendants' out of a save, and makes a load leave them alone.
  void SetSaved(bool saved) noexcept;
  /// False while it or an ancestor has been told not to be.
  bool IsSaved() const noexcept;

  /// Its own event for values of type `T`, which a snapshot brings back with it. It counts as destroyed when
  /// the owner is, and the reference must not be used after that.
  template <class T>
  Event<T>& GetEvent() {
    static_assert(sizeof(Event<T>) == sizeof(AnyEvent));
    return *static_cast<Event<T>*>(
        FindEvent(KeyOfEvent<T>(), [](void* memory) -> AnyEvent* { return ::new (memory) Event<T>(); }));
  }

 protected:
  AnyOwner(Core* core, Index index) : core_(core), index_(index) {}
  AnyOwner(Core* core, OwnerId id) : core_(core), id_(id) {}

  void StoreActive(bool active) noexcept;
  /// For an Owner that is being destroyed.
  void Close() noexcept;

 private:
  friend class mn::Scene;
  friend class mn::ScopedPause;
  friend struct save::Internals;

  /// Its row, or kNone for an id that names none.
  Index Find() const noexcept;
  void StorePauseFor(double seconds);
  void StoreTimeScale(double scale);
  Refusal TrySetParent(const AnyOwner* parent);
  AnyEvent* FindEvent(EventKey key, AnyEvent* (*build)(void* memory));

  Core* core_;
  Index index_ = kNone;
  OwnerId id_;
};

}  // namespace detail

/// Ties coroutines to the life of an entity. Declare it as the entity's last member, so that they stop
/// before the members that they use are destroyed. It may outlive its scheduler.
class Owner : public detail::AnyOwner {
 public:
  explicit Owner(Scheduler& scheduler);
  Owner(const Owner&) = delete;
  Owner& operator=(const Owner&) = delete;
  /// Stops its coroutines.
  virtual ~Owner() { Close(); }

  /// False stops its coroutines and its descendants' for good, and true lets new ones start.
  virtual void SetActive(bool active) { StoreActive(active); }
};

/// What `scheduler[id]` gives. It must not outlive the scheduler. While its id names no owner it acts as an
/// inactive one that cannot be changed.
class OwnerRef : public detail::AnyOwner {
 public:
  void SetActive(bool active) noexcept { StoreActive(active); }

 private:
  friend class Scheduler;
  OwnerRef(detail::Core* core, OwnerId id) : AnyOwner(core, id) {}
};

namespace detail {
template <class Facts>
struct Row<OwnerRef, Facts> : RowOfValue<OwnerRef> {};
}  // namespace detail

}  // namespace mn
