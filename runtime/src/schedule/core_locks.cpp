// A lock exists while a coroutine holds it. Its coroutines are in its ring and not in their owner's. One that
// is queued waits on the timer of its timeout, and goes to a condition pass to begin or to fail.
#include "core.hpp"

namespace mn::detail {

void Core::ListReplaced(Index lock, PooledVector<Chosen>& replaced) const {
  ForEachInRing(locks_[lock].coroutines, [&](Index root) { replaced.push_back({tasks_[root].order, root}); });
}

// Returns whether the coroutine may begin now. If not, it is queued or has been stopped.
bool Core::TakeLock(Index root, Index index, const Lock& lock, const PooledVector<Chosen>& replaced) {
  Task& task = tasks_[root];
  const Index owner = task.holder;
  Index& ring = locks_[index].coroutines;

  if (lock.replaces_) {
    // The lock changes hands before any cleanup runs, so that what the cleanup starts queues behind.
    while (ring != kNone) LeaveLock(ring);
  } else if (ring != kNone && lock.timeout_ == 0) {
    Stop(root);
    return false;
  }

  RemoveFromRing(tasks_, owners_[owner].coroutines, root);
  AppendToRing(tasks_, ring, root);
  task.holder = index;
  task.locked = true;
  if (ring != root) {
    task.queued = true;
    const double now = NowOn(Wait::ScaledTimer, root);
    AddTimer(Wait::ScaledTimer, {now + lock.timeout_, SlackOfWait(lock.timeout_, now), root});
    return false;
  }
  for (const Chosen& chosen : replaced) StopIfUnchanged(chosen);
  return task.status == Status::Running;
}

Index Core::FindOrAddLock(Index owner, const PooledText& id) {
  const std::size_t hash = HashOfLock(owner, id.Text());
  Index index = lockIndex_.Find(
      hash, [&](Index row) { return locks_[row].owner == owner && locks_[row].id->Text() == id.Text(); });
  if (index == kNone) {
    lockIndex_.ReserveOne();
    index = locks_.Add({Shared<PooledText>(id), owner});
    AppendToRing(locks_, owners_[owner].locks, index);
    lockIndex_.Add(hash, index);
  }
  return index;
}

// Moves a coroutine back to its owner's ring, and hands nothing on.
void Core::LeaveLock(Index root) {
  Task& task = tasks_[root];
  LockState& lock = locks_[task.holder];
  RemoveFromRing(tasks_, lock.coroutines, root);
  AppendToRing(tasks_, owners_[lock.owner].coroutines, root);
  task.holder = lock.owner;
  task.locked = false;
}

void Core::ReleaseLock(Index root) {
  const Index index = tasks_[root].holder;
  LockState& lock = locks_[index];
  const bool held = lock.coroutines == root;
  LeaveLock(root);
  const Index next = lock.coroutines;
  if (next == kNone) {
    lockIndex_.Remove(HashOf(lock), index);
    RemoveFromRing(locks_, owners_[lock.owner].locks, index);
    lock.id = {};
    locks_.Remove(index);
  } else if (held && !tasks_[next].stopping) {
    CancelWait(next);
    Notify(next, tasks_[next].order <= startedBeforeFrame_ && phase_ < Phase::Conditions);
  }
}

Core::Action Core::EndLockWait(Run& run, Index root) {
  Task& task = tasks_[root];
  const LockState& lock = locks_[task.holder];
  task.queued = false;
  if (lock.coroutines == root) return Action::Resume;
  // This is null without exceptions, so Drive could not tell it from success.
  run.error = makeLockTimeout_(lock.id->Text());
  End(run, root, Status::Failed);
  return Action::Return;
}

}  // namespace mn::detail
