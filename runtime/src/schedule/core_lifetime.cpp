#include <utility>

#include "core.hpp"

namespace mn::detail {
namespace {

void Disown(ErrorHandler* handler) {
  if (handler != nullptr && --handler->owners == 0) handler->destroy(*handler);
}

}  // namespace

Core::Core(Scheduler& scheduler, LockTimeoutMaker makeLockTimeout)
    : scheduler_(scheduler), makeLockTimeout_(makeLockTimeout) {
  AddOwner();  // kSchedulerOwner
}

Core::Frozen::Frozen(Core& core)
    : run_(core), quiet_(core.runtime_.quietFlag()), wasFrozen_(std::exchange(core.frozen_, true)) {}

Core::Frozen::~Frozen() {
  if (wasFrozen_) return;
  Core& core = run_.core;
  core.frozen_ = false;
  Drain(core.deadChannels_, [&](Index channel) { core.RemoveChannel(channel); });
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
  deferredError_ = nullptr;
}

Refusal Core::Start(Index owner, RoutineRef& routine, const Lock* lock, Handle& started) {
  if (routine.type->runtime != &runtime_) return kOtherRuntime;
  if (closed_ || frozen_ || !owners_[owner].active) {
    DiscardRoutine(std::exchange(routine, {}));
    return nullptr;
  }

  // All that can throw.
  const Index function = functions_.Intern(routine);
  const Index root = tasks_.ReserveOne();
  pins_.Reserve(root + 1);
  unpinned_.Reserve(root + 1);
  const Index lockRow = lock != nullptr ? FindOrAddLock(owner, lock->id_) : kNone;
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
  Pin(root);
  if (task.starved && status == Status::Stopped) {
    status = Status::Failed;
    run.error = OutOfMemory();
  }
  if (run.child.block != nullptr) FreeRoutine(std::exchange(run.child, {}));
  StopChildren(root);
  DestroyFrame(root);
  if (status != Status::Done || !functions_[task.function].hasResult) FreeRoutine(TakeBlock(root));

  task.status = status;
  const std::exception_ptr error = std::exchange(run.error, nullptr);
  if (status == Status::Failed && !Fits([&] { task.failure = failures_.Add(error); })) task.failure = kNone;
  --count_;
  if (task.locked) ReleaseLock(root);
  if (status == Status::Failed) ReportFailure(root, error);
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
  Unpin(root);
}

std::exception_ptr Core::FailureOf(Index root) const {
  return tasks_[root].failure != kNone ? failures_[tasks_[root].failure] : OutOfMemory();
}

void Core::ReportFailure(Index root, const std::exception_ptr& error) {
  ErrorHandler* const handler = errorHandler_;
  if (handler == nullptr) return;
  ++handler->owners;  // It may replace itself.
  DeferError(handler->call(*handler, functions_.Name(tasks_[root].function), error));
  Disown(handler);
}

void Core::SetErrorHandler(ErrorHandler* handler) { Disown(std::exchange(errorHandler_, handler)); }

void Core::Unpin(Index root) {
  if (--pins_[root] != 0) return;
  if (frozen_) {
    unpinned_.Insert(root);
  } else {
    RemoveIfUnwanted(root);
  }
}

void Core::RemoveIfUnwanted(Index root) {
  if (!tasks_[root].isRoot || tasks_[root].status == Status::Running || pins_[root] != 0) return;
  const std::exception_ptr failure = tasks_[root].status == Status::Failed ? TakeFailure(root) : nullptr;
  const EndedRoutine result = TakeBlock(root);
  RemoveTask(root);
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

Index Core::AddOwner() {
  deadOwners_.Reserve(owners_.ReserveOne() + 1);
  return owners_.Add({++serials_});
}

void Core::ParkOwner(Index owner) {
  OwnerState& state = owners_[owner];
  state.coroutines = state.locks = kNone;
  state.active = false;
  owners_.Park(owner);
}

void Core::SetOwnerActive(Index owner, bool active) {
  if (frozen_) return;
  if (std::exchange(owners_[owner].active, active) != active) NoteChange();
  if (!active) StopAll(owner);
}

void Core::RemoveOwner(Index owner) {
  if (frozen_) return deadOwners_.Insert(owner);
  owners_[owner].active = false;
  StopAll(owner);
  owners_[owner].destroyed = true;
  FreeOwnerIfUnused(owner);
}

void Core::FreeOwnerIfUnused(Index owner) {
  const OwnerState& state = owners_[owner];
  if (state.destroyed && !state.HasCoroutines()) owners_.Remove(owner);
}

Index Core::OwnerOf(const Run& run) const {
  if (const Index root = RootOf(run)) return OwnerOf(root);
  return run.owner != kNone ? run.owner : kSchedulerOwner;
}

Index Core::RootOf(const Run& run) const {
  return run.turn == &run.ownTurn ? run.root : tasks_.RootOf(run.turn->task);
}

}  // namespace mn::detail
