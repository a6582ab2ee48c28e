// A scheduler's state and workings. Each section below is defined in the file that it names.
//
// Any call into user code (a body, a predicate, a destructor, OnError) may start, stop and pause coroutines
// and destroy owners, so the tables are consistent before each one. Two rules keep that manageable: a
// coroutine that is running is only marked when it is stopped, and only a pass resumes a suspended one.
// For what happens when memory runs out, see out_of_memory.hpp.
#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "../enumerate/pool_allocator.hpp"
#include "../enumerate/runtime_copy.hpp"
#include "debugger_list.hpp"
#include "frame_budget.hpp"
#include "graves.hpp"
#include "movenext/scheduler.hpp"
#include "out_of_memory.hpp"
#include "owned_events.hpp"
#include "owners.hpp"
#include "pause_holds.hpp"
#include "reservations.hpp"
#include "scene_calls.hpp"
#include "timetable.hpp"

namespace mn::detail {

class Rollback;

/// The time of a FastForward.
struct Skipping {
  Timekeeper time;
  double elapsed = 0;
  IndexSet roots;  // Those that run.
  Clock view;
};

class Core : public Timetable {
 public:
  /// While one exists the tables are being saved or restored. The copy constructors and destructors that run
  /// meanwhile cannot start, stop, pause or fire anything, and what they let go of is dealt with at its end.
  class Frozen {
   public:
    explicit Frozen(Core& core, bool isSaving = false);
    Frozen(const Frozen&) = delete;
    Frozen& operator=(const Frozen&) = delete;
    ~Frozen();

   private:
    Run run_;
    Quiet quiet_;
    bool wasFrozen_;
    bool wasSaving_;
  };

  // core_lifetime.cpp: starting and ending coroutines.

  Core(Scheduler& scheduler, LockTimeoutMaker makeLockTimeout);
  /// The scheduler, handles, owners and signals share the core, and the last to go deletes it.
  void Retain() { ++users_; }
  void Release();
  /// Stops every coroutine and lets no more start.
  void Close();
  Scheduler& GetScheduler() const { return scheduler_; }
  const RuntimeCopy& Runtime() const { return runtime_; }
  bool IsFrozen() const { return frozen_; }

  Refusal Start(Index owner, RoutineRef& routine, const Lock* lock, Handle& started);
  std::size_t Count() const { return count_; }

  /// Returns whether the pin is for a snapshot's copy of a handle.
  bool Pin(Index root) {
    ++pins_[root];
    if (isSaving_) ++savedPins_[root];
    return isSaving_;
  }
  void Unpin(Index root, bool isSaved);
  /// Those of snapshots aside.
  Index HandlesTo(Index root) const { return pins_[root] - (root < savedPins_.End() ? savedPins_[root] : 0); }
  Status StatusOf(Index root) const;
  void* BlockOf(Index root) const { return tasks_[root].block; }
  std::exception_ptr FailureOf(Index root) const;

  // core_owners.cpp. An owner may be kNone, which nothing changes.

  const Owners& AllOwners() const { return owners_; }
  Index AddOwner();
  OwnerId AddOwnerId();
  /// As RemoveOwner, for one that has no coroutines, but that a restore may bring back.
  void ParkOwner(Index owner);
  void UnparkOwner(Index owner) { owners_.Unpark(owner); }
  void RemoveOwner(Index owner);
  /// Gives its children to its parent, and lets it have no more.
  void RetireOwner(Index owner);
  void SetOwnerActive(Index owner, bool active);
  Refusal SetParent(Index owner, Index parent);
  void SetOwnerName(Index owner, std::string_view name);
  void SetOwnerSaved(Index owner, bool saved) {
    if (!frozen_ && owners_.Exists(owner)) owners_[owner].saved = saved;
  }
  void SetOwnerScale(Index owner, double scale);
  const Clock& ClockOf(Index owner);
  /// Null if the time depends on who asks.
  const Clock* CommonClock() const {
    return owners_.HaveClocks() || skip_ != nullptr ? nullptr : &time.clock;
  }
  Index OwnerOf(const Run& run) const;

  // core_stop.cpp

  void Stop(Index root);
  /// Stops the coroutines of `owner`, or of any for kNone, that have this name, or any name.
  void StopAll(Index owner, std::optional<std::string_view> name = std::nullopt);

  // core_pause.cpp

  void SetPaused(Index root, bool paused);
  void SetOwnerPaused(Index owner, bool paused);
  void PauseOwnerFor(Index owner, double seconds);
  Index AddHold(PauseHolds::Hold hold);
  Index CopyHold(Index row);
  void RemoveHold(Index row);

  // core_listeners.cpp: waiting on signals and on coroutines.

  void Fire(Index channel) {
    if (frozen_ || channels_[channel].listeners == kNone) return;
    NoteChange();
    NotifyAll(channels_[channel].listeners);
  }
  /// For a signal that is being destroyed, or whose scheduler has been.
  static void Unsubscribe(Subscription*& link, const Signal* destroyed);

  // core_events.cpp

  static bool HasReaders(const Subscription* subscriptions);
  static void Post(const Subscription* subscriptions, const CountedRef& value);
  AnyEvent* EventOf(Index owner, EventKey key, AnyEvent* (*build)(void* memory));

  // core_reports.cpp

  /// Takes `handler`, which may be null.
  void SetErrorHandler(ErrorHandler* handler);
  void SetProfiler(Profiler* profiler);
  bool IsSkipping() const { return skip_ != nullptr; }

  // core_frame.cpp: the calls of a frame and its passes.

  Refusal Call(Scheduler::FrameCall call, double dt);
  bool IsInFrame() const { return phase_ != Phase::BetweenFrames; }
  bool IsInFixedStep() const { return phase_ == Phase::FixedStep; }
  bool IsRunningUserCode() const;
  bool IsBusy() const { return IsInFrame() || IsRunningUserCode(); }
  /// Keeps the first exception of OnError or a callback for the end of the frame.
  void DeferError(std::exception_ptr error);
  std::exception_ptr TakeDeferredError() { return std::exchange(deferredError_, nullptr); }

  // For snapshots.

  /// Grows whenever user code starts, stops, pauses, wakes, adds or switches anything.
  std::uint64_t Changes() const { return started_ + changes_; }
  void NoteChange() { ++changes_; }
  /// Makes Restore refuse every snapshot that has been taken so far.
  void SpoilSnapshots() { ++era_; }

  FrameBudget budget;
  const SceneCalls* scene = nullptr;
  Column<Behaviour*, 64> behaviours;  ///< For a scene, by half of an owner's Index.
  Behaviour* BehaviourOf(Index owner) const {
    return scene != nullptr && !HasId(owner) && owner / 2 < behaviours.End() ? behaviours[owner / 2]
                                                                             : nullptr;
  }

 private:
  friend class Rollback;
  friend class Inspector;
  friend class Skipper;
  friend class save::Installer;
  friend class save::SchedulerWriter;

  enum class Phase : std::uint8_t { BetweenFrames, Begun, FixedStep, Frames, Timers, Conditions, Updated };

  /// What Drive does next with the task at hand.
  enum class Action : std::uint8_t {
    Resume,       // Run its routine.
    BeginWait,    // It has made `Run::request`.
    AlreadyOver,  // Its wait was over without suspending.
    Over,         // Its wait is over.
    GoOn,         // The same, and no CancelIf has stopped it.
    Finish,       // It has ended.
    Suspend,      // It waits, or is gone: go back to the groups that have branches to begin.
    Return,
  };

  /// A coroutine that user code may end, and whose row it may reuse, before its turn comes.
  struct Chosen {
    std::uint64_t order;
    Index root;

    bool operator<(const Chosen& other) const { return order < other.order; }
  };

  struct TakenTimer {
    Timer timer;
    Wait wheel;
  };

  struct Notified {
    Place place;
    Index task;
  };

  // core_drive.cpp: runs one coroutine until all of it is suspended, without recursion.
  void Drive(Run& run, Index id, Action action);
  static Action AfterStep(Step step) { return step == Step::Ended ? Action::Finish : Action::BeginWait; }
  void KeepUnstarted(Run& run, Index id, Action action);
  Action ResumeRoutine(Run& run, Index id);
  Action GoOn(Run& run, Index id);
  Action AskGuards(Run& run, Index& id, std::size_t outerStarting);
  Action BeginChildren(Index& id, const Request& request);
  Action BeginNextBranch(Run& run, Index& id, std::size_t outerStarting);
  Action YieldAnyway(Run& run, Index id);
  Action ReportToParent(Run& run, Index& id);
  Action EndChildren(Index id);
  Action HaltLoser(Run& run, Index& id, Action action, std::size_t outerStarting);
  Index ReserveTaskFor(const Request& request);
  void GiveRoutine(Index id, RoutineRef& routine, Index function);
  void DestroyFrame(Index id);
  EndedRoutine TakeBlock(Index id);
  void RemoveTask(Index id);
  std::exception_ptr TakeFailure(Index id);
  void StopChildren(Index top);

  // core_races.cpp
  void MarkOver(Index branch);
  void MarkOverIfPlain(Index id) {
    if (tasks_.IsPlainBranch(id)) MarkOver(id);
  }
  void MarkTurnsOver(PassQueue& queue);
  void RetireLosers(Index winner);

  // core_waits.cpp: puts a leaf in the queue for its wait, and takes it out.
  Action BeginWait(Run& run, Index& id, const Request& request);
  Action BeginTimer(Run& run, Index id, Wait wheel, double length);
  Action BeginCondition(Run& run, Condition condition);
  void WaitForNextFrame(Index id);
  /// A scaled timer goes by its owner's clock, whether that is a wheel or not.
  void AddTimer(Wait wheel, Timer timer);
  double NowOn(Wait wheel, Index id);
  static bool IsTimer(Wait wait) { return wait >= Wait::FrameTimer && wait <= Wait::OwnersTimer; }
  /// Takes it out, as AddTimer would take it back.
  TakenTimer TakeTimer(Index id);
  Index KeeperOf(Index id) const {
    return owners_.HaveClocks() ? owners_.ExtrasOf(OwnerOf(tasks_.RootOf(id))).keeper : kNone;
  }
  bool AddTurn(Wait pass, Turn turn);
  void CancelWait(Index id);
  PassQueue& QueueOf(Wait pass);
  TimerWheel& WheelOf(Wait wheel);

  // core_listeners.cpp
  Action ListenToCoroutine(Run& run, Index id, const Handle& handle);
  void ListenToSignal(Index id, const Signal& signal);
  Index Subscribe(const Signal& signal);
  Index ChannelOf(const Signal& signal) const;
  void RemoveChannel(Index channel, const Signal* destroyed);
  void NotifyAll(Index& listeners);
  void Notify(Index id, bool dueThisFrame);
  void WakeAll(Index& listeners);
  void ResumeWoken(Run& run);
  /// The order of `notified_`, whose top is the first.
  auto Later() const {
    return [this](const Notified& a, const Notified& b) { return tasks_.Precedes(b.place, a.place); };
  }

  // core_events.cpp
  Action ListenToEvent(Index id, const AnyEvent& event);
  Action Doom(Index id);
  Action ReadWhatHasCome(Index id);
  Action ListenToCompletion(Run& run, Index id, const CountedRef& state);
  void DeliverCompletions();
  void Receive(Run& run, Index id, CountedRef message);
  void EndReading(Index id);
  void SettleIdleReadings(Run& run, Index root);
  void CloseEvent(Index channel, const Signal* destroyed, Ground ground);
  void CloseEventsOf(Index owner, bool isForGood);

  // core_reports.cpp
  Action ResumeWatched(Run& run, Index id);
  CodePlace PlaceOf(Index function, int state) const;
  void ReportFailure(Index root, const std::exception_ptr& error, Index trail);

  // core_owners.cpp
  void ReleaseChildren(Index owner);
  void FollowParent(Index owner);
  void ApplyKeepers(Index top);
  void ApplyActive(Index top);
  void ForgetCommonClock();
  void FreeOwnerIfUnused(Index owner);

  // core_pause.cpp
  bool IsPaused(Index root) const {
    return tasks_[root].paused || tasks_[root].held ||
           (wasAnyOwnerPaused_ && owners_[OwnerOf(root)].isPaused);
  }
  void ApplyOwnerPause(Index top);
  void ApplyHold(Index target, bool isOnCoroutine);
  void ApplyAllHolds();
  /// The same while frozen, if anything may be paused.
  void ApplyHoldsWhileFrozen(bool hasNewOwners);
  void ApplyPause(Index root);
  void Hold(Index id);
  void Unhold(Index id);
  void HoldTimer(Wait wheel, Timer remaining);

  // core_locks.cpp
  bool TakeLock(Index root, Index index, const Lock& lock, const PooledVector<Chosen>& replaced);
  void ListReplaced(Index lock, PooledVector<Chosen>& replaced) const;
  void ReleaseLock(Index root);
  Action EndLockWait(Run& run, Index root);

  // core_lifetime.cpp
  void End(Run& run, Index root, Status status);
  void RemoveIfUnwanted(Index root);
  Index OwnerOf(Index root) const { return locks_.OwnerOf(root); }
  Index RootOf(const Run& run) const;

  // core_stop.cpp
  /// `visit` must run no user code.
  template <class Visit>
  void ForEachOwned(Index owner, Visit visit) const {
    ForEachInRing(tasks_, owners_[owner].coroutines, visit);
    locks_.ForEachOf(owner, [&](Index lock) { ForEachInRing(tasks_, locks_[lock].coroutines, visit); });
  }
  template <class Visit>
  void ForEachRunning(Visit visit) const {
    tasks_.Used().ForEach([&](Index id) {
      if (tasks_[id].isRoot && tasks_[id].status == Status::Running) visit(id);
    });
  }
  /// `forEach(offer)` offers the roots to stop, and may be called many times.
  template <class ForEach>
  void StopInOrder(ForEach forEach);
  void StopInactive(Index top);
  void StopDoomed(Index channel);
  void StopIfUnchanged(const Chosen& chosen);
  void FailStarved();

  // core_frame.cpp
  void Tick(double dt);
  void BeginFrame(double dt);
  bool BeginFixedStep();
  void EndFixedStep();
  void RunUpdate();
  void RunUpdatePasses();
  void EndFrame();
  void Announce(FrameMoment moment);
  bool CollectDueTimers();
  Step StepRuns(Run& run, const Turn*& turn, const Turn* end) const;
  Step StepEach(Run& run, const Turn*& turn, const Turn* end) const;
  void RunFramePass(Run& run);
  void RunTimerPass(Run& run);
  void RunConditionPass(Run& run);
  void RunPlainPass(PassQueue& queue);
  void JudgeCondition(Run& run, std::size_t position);
  void TakeTurn(Run& run, Index id);
  void LeaveFramePass();

  const RuntimeCopy& runtime_ = kThisRuntime;
  Scheduler& scheduler_;
  LockTimeoutMaker makeLockTimeout_;
  ErrorHandler* errorHandler_ = nullptr;
  std::exception_ptr deferredError_;
  std::size_t users_ = 1;
  bool closed_ = false;

  Column<Index> pins_;  // For each root, its handles.
  Column<Index> savedPins_;
  PauseHolds holds_{owners_};
  bool wasAnyOwnerPaused_ = false;  // It stays so, through restores too.
  OwnedEvents ownedEvents_;
  Profiler* profiler_ = nullptr;
  Skipping* skip_ = nullptr;
  DebuggerLink debuggerLink_{*this};
  std::uint64_t serials_ = 0;
  std::uint64_t changes_ = 0;
  std::uint64_t era_ = 0;
  Reservations reservations_{tasks_};

  // These mean nothing outside a save or a restore.
  bool frozen_ = false;
  bool isSaving_ = false;
  bool areHoldsStale_ = false;
  IndexSet deadOwners_;
  IndexSet deadChannels_;
  IndexSet unpinned_;
  /// Made by the first snapshot, so that a program that takes none links nothing of it.
  std::unique_ptr<Rollback, void (*)(Rollback*)> rollback_{nullptr, nullptr};

  // These mean nothing between frames.
  Phase phase_ = Phase::BetweenFrames;
  std::uint64_t startedBeforeFrame_ = 0;
  Run* framePass_ = nullptr;
  std::size_t nextFrameTurn_ = 0;   // Behind while `framePass_` points into the queue.
  std::vector<Notified> notified_;  // A heap.
  std::vector<Index> woken_;
  std::vector<Index> starting_;  // A stack, of which a nested call uses the top.
  std::vector<Chosen> chosen_;   // Only its memory, which whoever needs it borrows.
};

}  // namespace mn::detail
