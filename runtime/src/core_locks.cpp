// A lock exists while a coroutine holds it. Its coroutines are in its ring and not in their owner's. One that
// is queued waits on the timer of its timeout, and goes to a condition pass to begin or to fail.
#include <functional>

#include "core.hpp"

namespace mn::detail {
namespace {

std::size_t HashOf(Index owner, const LockId& id) { return std::hash<std::string_view>()(id.Text()) + owner; }

}  // namespace

// Returns whether the coroutine may begin now. If not, it is queued or has been stopped.
bool Core::TakeLock(Index root, const Lock& lock) {
  Task& task = tasks_[root];
  const Index owner = task.holder;
  const Index index = FindOrAddLock(owner, lock.id_);
  Index& ring = locks_[index].coroutines;

  const std::size_t firstReplaced = chosen_.size();
  if (lock.replaces_) {
    // The lock changes hands before any cleanup runs, so that what the cleanup starts queues behind.
    Choose(ring);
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
    const double now = scaledTimers_.Now();
    AddTimer(Wait::ScaledTimer, {now + lock.timeout_, SlackOfWait(lock.timeout_, now), root});
    return false;
  }
  StopChosen(firstReplaced);
  return task.status == Status::Running;
}

Index Core::FindOrAddLock(Index owner, const LockId& id) {
  const std::size_t hash = HashOf(owner, id);
  Index index = lockIndex_.Find(
      hash, [&](Index row) { return locks_[row].owner == owner && locks_[row].id.Text() == id.Text(); });
  if (index == kNone) {
    index = locks_.Add();
    locks_[index].id = id;
    locks_[index].owner = owner;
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
    lockIndex_.Remove(HashOf(lock.owner, lock.id), index);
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
  run.error = makeLockTimeout_(lock.id);
  End(run, root, Status::Failed);
  return Action::Return;
}

}  // namespace mn::detail
