// A coroutine that is queued for a lock waits on the timer of its timeout, and goes to a condition pass to
// begin or to fail.
#include "core.hpp"

namespace mn::detail {

void Core::ListReplaced(Index lock, PooledVector<Chosen>& replaced) const {
  ForEachInRing(tasks_, locks_[lock].coroutines,
                [&](Index root) { replaced.push_back({tasks_[root].order, root}); });
}

// Returns whether the coroutine may begin now. If not, it is queued or has been stopped.
bool Core::TakeLock(Index root, Index index, const Lock& lock, const PooledVector<Chosen>& replaced) {
  if (lock.replaces_) {
    // The lock changes hands before any cleanup runs, so that what the cleanup starts queues behind.
    while (const Index holder = locks_.HolderOf(index)) locks_.Leave(holder);
  } else if (locks_.HolderOf(index) != kNone && lock.timeout_ == 0) {
    Stop(root);
    return false;
  }

  locks_.Join(root, index);
  if (locks_.HolderOf(index) != root) {
    tasks_[root].queued = true;
    const double now = NowOn(Wait::ScaledTimer, root);
    AddTimer(Wait::ScaledTimer, {now + lock.timeout_, SlackOfWait(lock.timeout_, now), root});
    return false;
  }
  for (const Chosen& chosen : replaced) StopIfUnchanged(chosen);
  return tasks_[root].status == Status::Running;
}

void Core::ReleaseLock(Index root) {
  const Index lock = tasks_[root].holder;
  const bool held = locks_.HolderOf(lock) == root;
  locks_.Leave(root);
  const Index next = locks_.HolderOf(lock);
  if (next == kNone) {
    locks_.Remove(lock);
  } else if (held && !tasks_[next].stopping) {
    CancelWait(next);
    Notify(next, tasks_[next].order <= startedBeforeFrame_ && phase_ < Phase::Conditions);
  }
}

Core::Action Core::EndLockWait(Run& run, Index root) {
  Task& task = tasks_[root];
  task.queued = false;
  if (locks_.HolderOf(task.holder) == root) return Action::Resume;
  // This is null without exceptions, so Drive could not tell it from success.
  run.error = makeLockTimeout_(locks_[task.holder].id->Text());
  End(run, root, Status::Failed);
  return Action::Return;
}

}  // namespace mn::detail
