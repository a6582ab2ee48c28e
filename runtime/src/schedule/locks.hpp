// Who holds each lock, and who is queued for it. Nothing here runs user code.
//
// A lock exists while a coroutine holds it. Its coroutines are in its ring and not in their owner's.
#pragma once

#include "hash_index.hpp"
#include "movenext/detail/pooled_text.hpp"
#include "movenext/detail/shared.hpp"
#include "owners.hpp"
#include "task_tree.hpp"

namespace mn::detail {

struct LockState {
  Shared<PooledText> id;  // Shared with snapshots, so that a restore allocates nothing.
  Index owner = kNone;
  Index coroutines = kNone;  // A ring: the holder, then the queue.
  Index previous = kNone;
  Index next = kNone;
};

class Locks {
 public:
  using Saved = SavedRows<LockState>;

  Locks(TaskTree& tasks, Owners& owners) : tasks_(tasks), owners_(owners) {}

  const LockState& operator[](Index lock) const { return locks_[lock]; }
  Index HolderOf(Index lock) const { return locks_[lock].coroutines; }
  /// Of a coroutine, with a lock or without.
  Index OwnerOf(Index root) const {
    const Task& task = tasks_[root];
    return task.locked ? locks_[task.holder].owner : task.holder;
  }
  template <class Visit>
  void ForEachOf(Index owner, Visit visit) const {
    ForEachInRing(locks_, owners_[owner].locks, visit);
  }

  Index FindOrAdd(Index owner, const PooledText& id);
  /// It must have no holder.
  void Remove(Index lock);

  /// Moves a coroutine from its owner's ring to the end of the lock's.
  void Join(Index root, Index lock);
  /// Moves it back. The lock stays, even if that leaves it empty.
  void Leave(Index root);

  void Save(Saved& saved) const { locks_.Save(saved); }
  /// Takes what it saved itself, for which it always has room.
  void Restore(const Saved& saved);

 private:
  std::size_t HashOf(Index lock) const;

  TaskTree& tasks_;
  Owners& owners_;
  Table<LockState, 16> locks_;
  HashIndex index_;
};

}  // namespace mn::detail
