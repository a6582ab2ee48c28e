#include "locks.hpp"

#include <functional>
#include <string_view>

namespace mn::detail {
namespace {

std::size_t HashOfKey(Index owner, std::string_view id) { return std::hash<std::string_view>()(id) + owner; }

}  // namespace

std::size_t Locks::HashOf(Index lock) const { return HashOfKey(locks_[lock].owner, locks_[lock].id->Text()); }

Index Locks::FindOrAdd(Index owner, const PooledText& id) {
  const std::size_t hash = HashOfKey(owner, id.Text());
  Index lock = index_.Find(
      hash, [&](Index row) { return locks_[row].owner == owner && locks_[row].id->Text() == id.Text(); });
  if (lock == kNone) {
    index_.ReserveOne();
    lock = locks_.Add({Shared<PooledText>(id), owner});
    AppendToRing(locks_, owners_[owner].locks, lock);
    index_.Add(hash, lock);
  }
  return lock;
}

void Locks::Remove(Index lock) {
  index_.Remove(HashOf(lock), lock);
  RemoveFromRing(locks_, owners_[locks_[lock].owner].locks, lock);
  locks_[lock].id = {};
  locks_.Remove(lock);
}

void Locks::Join(Index root, Index lock) {
  Task& task = tasks_[root];
  RemoveFromRing(tasks_, owners_[task.holder].coroutines, root);
  AppendToRing(tasks_, locks_[lock].coroutines, root);
  task.holder = lock;
  task.locked = true;
}

void Locks::Leave(Index root) {
  Task& task = tasks_[root];
  LockState& lock = locks_[task.holder];
  RemoveFromRing(tasks_, lock.coroutines, root);
  AppendToRing(tasks_, owners_[lock.owner].coroutines, root);
  task.holder = lock.owner;
  task.locked = false;
}

void Locks::Restore(const Saved& saved) {
  locks_.Used().ForEach([this](Index lock) { index_.Remove(HashOf(lock), lock); });
  locks_.Restore(saved);
  locks_.Used().ForEach([this](Index lock) { index_.Add(HashOf(lock), lock); });
}

}  // namespace mn::detail
