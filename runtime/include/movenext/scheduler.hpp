// The frame scheduler. Including this gives routines, handles, owners and every wait.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "chrome_trace.hpp"
#include "clock.hpp"
#include "completion.hpp"
#include "coroutine.hpp"
#include "detail/error_handler.hpp"
#include "detail/native/native_routine.hpp"
#include "event.hpp"
#include "groups.hpp"
#include "lock.hpp"
#include "owner.hpp"
#include "profiler.hpp"
#include "routine.hpp"
#include "running.hpp"
#include "scoped_pause.hpp"
#include "signal.hpp"
#include "snapshot.hpp"
#include "tween.hpp"
#include "waits.hpp"

namespace mn {

namespace detail {
struct SceneRollback;
}

/// The order in which the frame pass resumes coroutines. Both are deterministic.
enum class ResumeOrder : std::uint8_t {
  ByStart,
  ByFunction,  ///< Grouped by innermost function, then by start. Faster for large mixed crowds.
};

/// Runs coroutines frame by frame, as Unity does. It belongs to one thread and reads no clock of its own,
/// so the same calls give the same run. It must not be destroyed by code that it is running.
///
/// Running out of memory throws `std::bad_alloc` from the call that needed it, which has then changed
/// nothing, or fails the coroutine that did. A frame is never cut short, and stopping always works.
class Scheduler {
 public:
  Scheduler() : Scheduler(&detail::MakeLockTimeout) { OnError(&detail::PrintError); }
  Scheduler(const Scheduler&) = delete;
  Scheduler& operator=(const Scheduler&) = delete;
  /// Stops every coroutine, in start order.
  ~Scheduler();

  /// Runs one frame, `dt` being the real seconds since the last. It stands for these calls, which an engine
  /// with its own loop makes itself:
  ///
  ///     BeginFrame(dt);
  ///     while (BeginFixedStep()) { /* physics */ EndFixedStep(); }
  ///     /* Update */ RunUpdate(); /* LateUpdate, rendering */ EndFrame();
  ///
  /// Out of order, or from one of this scheduler's coroutines, each throws InvalidOperation and does nothing.
  void Tick(double dt) {
    Call(FrameCall::Tick, detail::Finite(dt, "dt"));
    detail::RethrowIfAny(TakeDeferredError());
  }
  /// Advances `frameCount` and the clocks.
  void BeginFrame(double dt) { Call(FrameCall::BeginFrame, detail::Finite(dt, "dt")); }
  /// Begins a fixed step if a whole one has accrued. Steps that are skipped stay accrued.
  [[nodiscard]] bool BeginFixedStep() {
    Call(FrameCall::BeginFixedStep);
    return IsInFixedStep();
  }
  /// Resumes WaitForFixedUpdate.
  void EndFixedStep() { Call(FrameCall::EndFixedStep); }
  /// Resumes frame waits, then timers, then conditions, but none that began in this frame.
  void RunUpdate() { Call(FrameCall::RunUpdate); }
  /// Resumes WaitForEndOfFrame, then throws the first exception that `OnError` has thrown, if any.
  void EndFrame() {
    Call(FrameCall::EndFrame);
    detail::RethrowIfAny(TakeDeferredError());
  }

  const Clock& Time() const noexcept { return *clock_; }

  // NaN or negative settings, and a fixed step of 0, throw InvalidOperation.

  /// Applies from the next frame.
  void SetTimeScale(double scale) { clock_->timeScale = detail::Finite(scale, "timeScale"); }
  void SetFixedDeltaTime(double seconds) {
    if (!(seconds > 0)) detail::Throw<InvalidOperation>("fixedDeltaTime must be more than 0");
    clock_->fixedDeltaTime = seconds;
  }
  void SetMaximumDeltaTime(double seconds) {
    clock_->maximumDeltaTime = detail::NotNegative(seconds, "maximumDeltaTime");
  }
  /// The wall time that a frame's coroutines may use before TimeSlice waits. The default is infinity.
  void SetFrameBudget(double seconds) { StoreFrameBudget(detail::NotNegative(seconds, "the frame budget")); }
  /// Applies from the next frame.
  void SetResumeOrder(ResumeOrder order) noexcept;

  double GetTimeScale() const noexcept { return clock_->timeScale; }
  double GetFixedDeltaTime() const noexcept { return clock_->fixedDeltaTime; }
  double GetMaximumDeltaTime() const noexcept { return clock_->maximumDeltaTime; }
  double GetFrameBudget() const noexcept;
  ResumeOrder GetResumeOrder() const noexcept;

  /// As Owner::StartCoroutine, with no owner. The handle may be dropped.
  template <class Script>
  detail::Started<Script> StartCoroutine(Script&& script) {
    return detail::Start(*core_, detail::kSchedulerOwner, std::forward<Script>(script), nullptr);
  }
  template <class Script>
  detail::Started<Script> StartCoroutine(Script&& script, const Lock& lock) {
    return detail::Start(*core_, detail::kSchedulerOwner, std::forward<Script>(script), &lock);
  }

  void StopCoroutine(const Coroutine<>& coroutine) noexcept { coroutine.Stop(); }
  /// Stops, in start order, the coroutines of any owner whose started function has this unqualified name.
  void StopCoroutine(std::string_view name) noexcept;
  /// Stops the coroutines of every owner, in start order. Those started meanwhile survive.
  void StopAllCoroutines() noexcept;

  /// The coroutines that have been started and have not ended.
  std::size_t Count() const noexcept;

  /// An owner that lives in the scheduler, so that a snapshot has whether it exists. The same calls give the
  /// same ids, also after a restore.
  [[nodiscard]] OwnerId CreateOwner();
  /// Stops its coroutines. Safe from anywhere, and harmless twice.
  void DestroyOwner(OwnerId id) noexcept;
  bool Exists(OwnerId id) const noexcept;
  OwnerRef operator[](OwnerId id) noexcept { return {core_, id}; }

  /// Null turns it off. With none, a resume costs nothing more.
  void SetProfiler(Profiler* profiler) noexcept;
  void SetProfiler(Profiler& profiler) noexcept { SetProfiler(&profiler); }

  /// `handler(const ErrorInfo& info)`, or `handler(std::string_view name, std::exception_ptr error)`, hears
  /// once of each exception that ends a coroutine. The default prints it, with its stack, to standard error.
  template <class Handler>
  void OnError(Handler handler) {
    StoreErrorHandler(new detail::HandlerOf<Handler>(std::move(handler)));
  }

  /// Saves every coroutine with its children, locals, waits, locks, results and order, the state of each
  /// owner, which ids exist, the values of events that have not arrived, and the clocks with their settings;
  /// for a Scene, also which behaviours it has and whether each has started and is enabled. The game's own
  /// state is the game's to save.
  ///
  /// Throws NotCopyable, and changes nothing, if a live local could not be put back right. Inside a frame or
  /// a coroutine it throws InvalidOperation.
  [[nodiscard]] Snapshot TakeSnapshot() {
    Snapshot snapshot;
    TakeSnapshot(snapshot);
    return snapshot;
  }
  /// The same, in the memory that `snapshot` already has, so that a ring of them allocates nothing once it
  /// is warm but what copies of locals do. If a copy constructor throws, or memory runs
  /// out, `snapshot` may be left empty.
  void TakeSnapshot(Snapshot& snapshot) {
    detail::CaughtAttempts attempts;
    detail::ThrowIfRefused(TrySave(snapshot, attempts));
    attempts.ThrowIfFailed("take a snapshot of");
  }

  /// Puts all of that back, any number of times and in any order. Handles from before `snapshot` work again,
  /// and later ones are `Stopped`. The present locals are destroyed, but no Finally or ScopedCoroutine fires.
  ///
  /// Throws InvalidOperation, and changes nothing, if an Owner, a Signal or an Event that it needs has been
  /// destroyed, if `snapshot` is empty or another scheduler's, and inside a frame or a coroutine. If a copy
  /// of a local throws, every coroutine is stopped.
  void Restore(const Snapshot& snapshot) {
    detail::CaughtAttempts attempts;
    detail::ThrowIfRefused(TryRestore(snapshot, attempts));
    attempts.ThrowIfFailed("restore");
  }

  /// Every coroutine that has not ended, in start order, as Coroutine::Describe gives it.
  std::string Describe() const { return DescribeWith(&detail::PrintGuarded); }

 private:
  friend struct detail::Inspection;
  friend class Owner;
  friend class Scene;
  friend class detail::Core;
  friend struct detail::SaveAccess;
  friend struct detail::SceneRollback;

  enum class FrameCall : std::uint8_t { Tick, BeginFrame, BeginFixedStep, EndFixedStep, RunUpdate, EndFrame };

  void Call(FrameCall call, double dt = 0) { detail::ThrowIfRefused(TryCall(call, dt)); }

  explicit Scheduler(detail::LockTimeoutMaker makeLockTimeout);
  detail::Refusal TryCall(FrameCall call, double dt);
  bool IsInFixedStep() const noexcept;
  std::exception_ptr TakeDeferredError() noexcept;
  void StoreFrameBudget(double seconds) noexcept;
  void StoreErrorHandler(detail::ErrorHandler* owned) noexcept;
  detail::Refusal TrySave(Snapshot& snapshot, detail::Attempts& attempts);
  detail::Refusal TryRestore(const Snapshot& snapshot, detail::Attempts& attempts);
  std::string DescribeWith(detail::GuardedPrint print) const;

  detail::Core* core_;
  Clock* clock_;
};

}  // namespace mn
