#include <utility>

#include "core.hpp"

namespace mn::detail {

Core::Core(Scheduler& scheduler, LockTimeoutMaker makeLockTimeout)
    : scheduler_(scheduler), makeLockTimeout_(makeLockTimeout) {
  AddOwner();  // kSchedulerOwner
}

Core::Frozen::Frozen(Core& core, bool isSaving)
    : run_(core),
      quiet_(core.runtime_.quietFlag()),
      wasFrozen_(std::exchange(core.frozen_, true)),
      wasSaving_(std::exchange(core.isSaving_, isSaving)) {}

Core::Frozen::~Frozen() {
  Core& core = run_.core;
  core.isSaving_ = wasSaving_;
  if (wasFrozen_) return;
  core.frozen_ = false;
  if (std::exchange(core.areHoldsStale_, false)) core.ApplyAllHolds();
  Drain(core.deadChannels_, [&](Index channel) { core.RemoveChannel(channel, nullptr); });
  Drain(core.deadOwners_, [&](Index owner) { core.RemoveOwner(owner); });
  Drain(core.unpinned_, [&](Index root) { core.RemoveIfUnwanted(root); });
}

void Core::Release() {
  if (--users_ != 0) return;
  reservations_.Reclaim();
  delete this;
}

void Core::Close() {
  closed_ = true;
  StopAll(kNone);
  // These may hold handles, which would keep the core alive for ever.
  SetErrorHandler(nullptr);
  SetProfiler(nullptr);
  deferredError_ = nullptr;
}

Refusal Core::Start(Index owner, RoutineRef& routine, const Lock* lock, Handle& started) {
  if (routine.type->runtime != runtime_.mark) return kOtherRuntime;
  if (closed_ || frozen_ || !owners_[owner].isActive) {
    DiscardRoutine(std::exchange(routine, {}));
    return nullptr;
  }

  // All that can throw.
  const Index function = functions_.Intern(routine);
  const Index root = tasks_.ReserveOne();
  pins_.Reserve(root + 1);
  unpinned_.Reserve(root + 1);
  const Index lockRow = lock != nullptr ? locks_.FindOrAdd(owner, lock->id_) : kNone;
  PooledVector<Chosen> replaced;
  if (lock != nullptr && lock->replaces_) ListReplaced(lockRow, replaced);

  tasks_.AddRoot(++started_);
  GiveRoutine(root, routine, function);
  tasks_[root].holder = owner;
  AppendToRing(tasks_, owners_[owner].coroutines, root);
  ++count_;
  started = Handle(this, root);
  if (lock == nullptr || TakeLock(root, lockRow, *lock, replaced)) {
    const FrameBudget::Spending spending(budget);
    Run run(*this);
    Drive(run, root, Action::Resume);
  }
  return nullptr;
}

// A failure is in `run.error`.
void Core::End(Run& run, Index root, Status status) {
  Task& task = tasks_[root];
  task.stopping = true;
  ++pins_[root];
  if (task.starved && status == Status::Stopped) {
    status = Status::Failed;
    run.error = OutOfMemory();
  }
  if (run.child.block != nullptr) FreeRoutine(std::exchange(run.child, {}));
  Index trail = std::exchange(run.trail, kNone);
  StopChildren(root);
  if (task.reads) EndReading(root);
  DestroyFrame(root);
  if (events_.HasIdle()) events_.DropIdle(root);
  if (status != Status::Done || !functions_[task.function].hasResult) FreeRoutine(TakeBlock(root));

  task.status = status;
  const std::exception_ptr error = std::exchange(run.error, nullptr);
  if (status == Status::Failed && !Fits([&] { task.failure = failures_.Add(error); })) task.failure = kNone;
  --count_;
  if (task.locked) ReleaseLock(root);
  status == Status::Failed ? ReportFailure(root, error, trail) : trails_.Drop(trail);
  // Neither need be the work of a pass, and only a pass resumes the woken.
  if (status == Status::Stopped || task.starved) {
    NotifyAll(task.listeners);
  } else if (task.listeners != kNone) {
    WakeAll(task.listeners);
  }

  // Last, because OnError may start coroutines on this owner.
  RemoveFromRing(tasks_, owners_[task.holder].coroutines, root);
  FreeOwnerIfUnused(task.holder);
  run.root = kNone;
  Unpin(root, false);
}

std::exception_ptr Core::FailureOf(Index root) const {
  return tasks_[root].failure != kNone ? failures_[tasks_[root].failure] : OutOfMemory();
}

void Core::Unpin(Index root, bool isSaved) {
  if (isSaved) --savedPins_[root];
  --pins_[root];
  if (HandlesTo(root) != 0) return;
  if (frozen_) {
    unpinned_.Insert(root);
  } else {
    RemoveIfUnwanted(root);
  }
}

// A snapshot has its own copy of the result, so its handles keep only the row.
void Core::RemoveIfUnwanted(Index root) {
  if (!tasks_[root].isRoot || tasks_[root].status == Status::Running || HandlesTo(root) != 0) return;
  const std::exception_ptr failure = tasks_[root].status == Status::Failed ? TakeFailure(root) : nullptr;
  const EndedRoutine result = TakeBlock(root);
  tasks_[root].status = Status::Stopped;
  if (pins_[root] == 0) RemoveTask(root);
  if (result.block == nullptr) return;
  // The result's destructor may drop the last snapshot that reserves its block.
  std::optional<Run> running;
  if (result.isReserved) running.emplace(*this);
  FreeRoutine(result);
}

Status Core::StatusOf(Index root) const {
  const Status status = tasks_[root].status;
  return status == Status::Running && IsPaused(root) ? Status::Paused : status;
}

Index Core::RootOf(const Run& run) const {
  return run.turn == &run.ownTurn ? run.root : tasks_.RootOf(run.turn->task);
}

}  // namespace mn::detail
