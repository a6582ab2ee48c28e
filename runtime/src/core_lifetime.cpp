#include <algorithm>
#include <utility>

#include "core.hpp"

namespace mn::detail {

Core::Core(Scheduler& scheduler, LockTimeoutMaker makeLockTimeout)
    : scheduler_(scheduler), makeLockTimeout_(makeLockTimeout) {
  AddOwner();  // kSchedulerOwner
}

void Core::Release() {
  if (--users_ != 0) return;
  reservations_.Reclaim(tasks_);
  delete this;
}

void Core::Close() {
  closed_ = true;
  StopAll(kNone);
  // These may hold handles, which would keep the core alive for ever.
  errorHandler_.reset();
  deferredError_ = nullptr;
}

Handle Core::Start(Index owner, RoutineRef routine, const Lock* lock) {
  if (closed_ || frozen_ || !owners_[owner].active) {
    DiscardRoutine(routine);
    return {};
  }
  const Index root = tasks_.AddRoot(++started_);
  GiveRoutine(root, routine);
  tasks_[root].holder = owner;
  AppendToRing(tasks_, owners_[owner].coroutines, root);
  pins_.Reserve(root);
  ++count_;

  Handle handle(this, root);
  if (lock == nullptr || TakeLock(root, *lock)) {
    const FrameBudget::Spending spending(budget);
    Run run(*this);
    Drive(run, root, Action::Resume);
  }
  return handle;
}

void Core::Stop(Index root) {
  Task& task = tasks_[root];
  if (task.status != Status::Running || task.stopping || frozen_) return;
  task.stopping = true;
  for (Run* run = currentRun; run != nullptr; run = run->outer) {
    if (&run->core == this && RootOf(*run) == root) {
      run->interrupted = true;
      return;
    }
  }
  Run run(*this);
  run.root = root;
  End(run, root, Status::Stopped);
}

// A failure is in `run.error`.
void Core::End(Run& run, Index root, Status status) {
  Task& task = tasks_[root];
  task.stopping = true;
  Pin(root);
  if (run.child.block != nullptr) FreeRoutine(std::exchange(run.child, {}));
  StopChildren(root);
  DestroyFrame(root);
  if (status != Status::Done || functions_.Type(task.function).destroyResult == nullptr) {
    FreeRoutine(TakeBlock(root));
  }

  task.status = status;
  if (status == Status::Failed) task.failure = failures_.Add(std::exchange(run.error, nullptr));
  --count_;
  if (task.locked) ReleaseLock(root);
  if (status == Status::Failed) ReportFailure(root);
  if (status == Status::Stopped) {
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

void Core::ReportFailure(Index root) {
  // A copy, because a handler may replace itself.
  if (const auto handler = errorHandler_) {
    DeferError(handler->call(handler->object, functions_.Name(tasks_[root].function), FailureOf(root)));
  }
}

void Core::SetErrorHandler(ErrorHandler handler) {
  errorHandler_.reset(new ErrorHandler(handler), [](const ErrorHandler* old) {
    old->destroy(old->object);
    delete old;
  });
}

void Core::Unpin(Index root) {
  if (--pins_[root] != 0) return;
  if (frozen_) {
    unpinned_.push_back(root);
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

void Core::StopAll(Index owner, std::optional<std::string_view> name) {
  const std::size_t first = chosen_.size();
  if (owner != kNone) {
    ChooseOwned(owner);
  } else {
    for (Index each = kSchedulerOwner; each < owners_.End(); ++each) ChooseOwned(each);
  }
  if (name) {
    const auto differs = [&](const Chosen& chosen) {
      return functions_.Name(tasks_[chosen.root].function) != *name;
    };
    chosen_.erase(
        std::remove_if(chosen_.begin() + static_cast<std::ptrdiff_t>(first), chosen_.end(), differs),
        chosen_.end());
  }
  StopChosen(first);
}

void Core::Choose(Index ring) {
  for (Index root = ring; root != kNone; root = NextInRing(tasks_, ring, root)) {
    chosen_.push_back({tasks_[root].order, root});
  }
}

void Core::ChooseOwned(Index owner) {
  const OwnerState& state = owners_[owner];
  Choose(state.coroutines);
  for (Index lock = state.locks; lock != kNone; lock = NextInRing(locks_, state.locks, lock)) {
    Choose(locks_[lock].coroutines);
  }
}

void Core::StopChosen(std::size_t first) {
  std::sort(chosen_.begin() + static_cast<std::ptrdiff_t>(first), chosen_.end(),
            [](const Chosen& a, const Chosen& b) { return a.order < b.order; });
  for (std::size_t i = first; i < chosen_.size(); ++i) {
    const Chosen chosen = chosen_[i];
    if (tasks_[chosen.root].isRoot && tasks_[chosen.root].order == chosen.order) Stop(chosen.root);
  }
  chosen_.resize(first);
}

void Core::SetOwnerActive(Index owner, bool active) {
  owners_[owner].active = active;
  if (!active) StopAll(owner);
}

void Core::RemoveOwner(Index owner) {
  if (frozen_) return deadOwners_.push_back(owner);
  SetOwnerActive(owner, false);
  owners_[owner].destroyed = true;
  FreeOwnerIfUnused(owner);
}

void Core::FreeOwnerIfUnused(Index owner) {
  const OwnerState& state = owners_[owner];
  if (state.destroyed && state.coroutines == kNone && state.locks == kNone) owners_.Remove(owner);
}

Index Core::OwnerOf(const Run& run) const {
  if (const Index root = RootOf(run)) return OwnerOf(root);
  return run.owner != kNone ? run.owner : kSchedulerOwner;
}

Index Core::RootOf(const Run& run) const {
  return run.turn == &run.ownTurn ? run.root : tasks_.RootOf(run.turn->task);
}

}  // namespace mn::detail
