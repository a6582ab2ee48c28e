// A coroutine is a tree of tasks. The root is the routine that was started. A task that waits on a routine
// has it as its child, and one that waits on a group has a child for each branch. Only leaves are in queues.
#pragma once

#include <cstdint>
#include <utility>

#include "movenext/coroutine.hpp"
#include "table.hpp"

namespace mn::detail {

/// Where a task is waiting, and so what its `position` means.
enum class Wait : std::uint8_t {
  None,
  Child,  // The child task.
  Group,  // A row of the groups.
  // A hint to its turn in a PassQueue.
  Frame,
  FixedUpdate,
  EndOfFrame,
  Condition,
  // A place in a TimerWheel.
  FrameTimer,
  ScaledTimer,
  RealtimeTimer,
  OwnersTimer,  // A row of the timers on owners' clocks.
  HeldTimer,    // A row of the timers that a pause has taken out.
  DueTimer,     // A place in this frame's timer pass.
  Listening,    // A row of the listeners to a signal or a coroutine.
  Completing,   // A row of the completions.
  Notified,     // Nothing: it has joined this frame's condition pass late.
  Woken,        // A place in the stack of those whose coroutine has just finished.
};

inline constexpr Index kMostFunctions = (Index{1} << 24U) - 1;

struct Task {
  union {
    void* block;    // Null for a branch that is a plain wait, and once nothing more is needed of it.
    Index failure;  // A row of the failures, if `status` is Failed.
  };
  // For a root, when it was started. For a branch, its index in its group.
  std::uint64_t order : 46;
  bool isRoot : 1;
  bool isRoutine : 1;  // It has a frame that has not been destroyed.
  Wait wait : 5;       // Within one byte, since a wider load soon after a store to it would stall.
  Status status : 3;   // Never Paused.
  bool awaits : 1;     // Its wait is a co_await.
  bool starting : 1;   // Its child or group has not suspended yet.
  bool stopping : 1;   // It begins no other wait: a root has been stopped, and any other has lost a race.
  bool isOver : 1;     // A branch whose group knows that it is, though its turn may be still to come.
  // For roots alone.
  bool paused : 1;
  bool locked : 1;   // `holder` is a lock and not an owner.
  bool queued : 1;   // For its lock, so it has not begun.
  bool starved : 1;  // There was no memory for one of its waits, so it must fail.

  Index function : 24;  // For a plain wait, that of the routine which waits.
  bool held : 1;        // A root that a ScopedPause holds.
  bool reads : 1;       // It has a reading of an event or a completion.
  bool keeps : 1;       // It may keep its coroutine's readings until the next frame.
  bool doomed : 1;      // It can never be over, since an event has been destroyed.
  bool guarded : 1;     // It is inside a CancelIf.
  bool isDue : 1;       // It has a turn in this frame of a FastForward.
  Index position;
  union {
    Index previous;  // The ring of a branch's group, or of a root's holder.
    Index branch;    // For the child of a routine, the branch that it is a part of, if any.
  };
  union {
    Index next;
    Index trail;  // For the child that keeps a routine's exception until the next frame.
  };
  union {
    Index holder;  // A root's owner or lock.
    Index root;
  };
  union {
    Index listeners;  // The ring of those that wait on a root.
    Index parent;
  };

  bool HasLost() const { return stopping && !isRoot; }
};

inline bool HasBlock(const Task& task) { return task.status != Status::Failed && task.block != nullptr; }

/// A branch of a group, or with no group the trunk of a coroutine.
struct Branching {
  Index group = kNone;
  Index index = 0;
};

struct GroupState {
  void* branches;
  Request::BranchAt branchAt;
  std::uint64_t epoch;  // When it began: see KeepGroups.
  Request::Kind kind;
  Index count;
  Index begun;
  Index needed;  // How many more branches must be over before it is.
  Index first;   // The ring of branches that have begun and not ended.

  // Where it stands among the groups of its coroutine, which never changes.
  Branching outer;
  Index depth;
  Index jump;  // A group further out, chosen so that any is reached in a logarithmic number of steps.

  Index guard;  // The nearest task that waits on a CancelIf, which may be this group.

  Index doomed = 0;  // Of its branches.
  bool gathers = false;

  /// How many doomed branches doom it.
  Index Fatal() const { return kind == Request::Kind::All ? 1 : count; }
};

/// Orders the leaves within a pass: by when their coroutines started, then from left to right.
struct Place {
  std::uint64_t order = 0;
  Branching branching;
};

class TaskTree {
 public:
  struct Saved {
    SavedRows<Task> tasks;
    SavedRows<GroupState> groups;
    bool hasStarved = false;
  };

  Task& operator[](Index id) { return tasks_[id]; }
  const Task& operator[](Index id) const { return tasks_[id]; }
  const IndexSet& Used() const { return tasks_.Used(); }
  Index End() const { return tasks_.End(); }

  /// A row may lie across two cache lines.
  void Prefetch(Index id) const {
    MN_DETAIL_PREFETCH(static_cast<const void*>(&tasks_[id].block));
    MN_DETAIL_PREFETCH(&tasks_[id].listeners);
  }

  /// Makes the next AddRoot or AddChild unable to fail, and returns the row that it will give.
  Index ReserveOne() { return tasks_.ReserveOne(); }
  /// Makes room for this many more.
  void ReserveMore(std::size_t tasks, std::size_t groups) {
    tasks_.ReserveMore(tasks);
    groups_.ReserveMore(groups);
  }
  Index AddRoot(std::uint64_t order);
  /// `parent` must be waiting on nothing, or on a group, whose next branch this begins.
  Index AddChild(Index parent);
  /// Takes it out of its tree, and parks its row.
  void Remove(Index id);

  // As in Table.
  void Park(Index id) { tasks_.Park(id); }
  void Unpark(Index id) { tasks_.Unpark(id); }
  void Recycle(Index id) { tasks_.Recycle(id); }

  template <class Visit>
  void Save(Saved& saved, Visit visit) const {
    tasks_.Save(saved.tasks, visit);
    groups_.Save(saved.groups);
    saved.hasStarved = hasStarved_;
  }
  template <class Visit>
  void Restore(const Saved& saved, Visit visit) {
    tasks_.Restore(saved.tasks, visit);
    groups_.Restore(saved.groups);
    hasStarved_ = saved.hasStarved;
  }

  /// For a leaf whose wait there is no memory to record. It waits on nothing, and its coroutine is failed as
  /// soon as user code may run.
  void Starve(Index id);
  /// Whether any coroutine has been starved since the last call.
  bool TakeStarved() { return std::exchange(hasStarved_, false); }

  void BeginGroup(Index id, const Request& request);
  void EndGroup(Index id);
  GroupState& GroupOf(Index id) { return groups_[tasks_[id].position]; }
  template <class Visit>
  void ForEachGroup(Visit visit) const {
    groups_.Used().ForEach([&](Index row) { visit(groups_[row]); });
  }
  /// The nearest task above `id` that waits on a CancelIf, or kNone.
  Index GuardAround(Index id) const;

  /// Marks a leaf, and whatever then can never be over either.
  void Doom(Index id);
  /// For one that has been marked, and is over after all because another of its branches has thrown.
  void Reprieve(Index id);

  /// Until ReleaseGroups, the Place of a task that exists now can be compared even after the task has gone.
  void KeepGroups() { keptBefore_ = ++epoch_; }
  void ReleaseGroups();

  Index RootOf(Index id) const { return tasks_[id].isRoot ? id : tasks_[id].root; }
  bool IsBranch(Index id) const {
    return !tasks_[id].isRoot && tasks_[tasks_[id].parent].wait == Wait::Group;
  }
  /// A branch that is a wait or a group, and so has no code of its own to run when that is over.
  bool IsPlainBranch(Index id) const { return !tasks_[id].isRoutine && IsBranch(id); }
  Index FirstChild(Index id) const;
  /// The task after `id` in a walk of the tree under `top`, parents first, or kNone.
  Index Following(Index id, Index top) const;
  /// The same, past all that is under `id`.
  Index Beyond(Index id, Index top) const;

  Place PlaceOf(Index id) const { return {tasks_[RootOf(id)].order, BranchingOf(id)}; }
  bool Precedes(const Place& a, const Place& b) const {
    return a.order != b.order ? a.order < b.order : IsLeftOf(a.branching, b.branching);
  }
  bool Precedes(Index a, Index b) const {
    const Index rootOfA = RootOf(a);
    const Index rootOfB = RootOf(b);
    return rootOfA != rootOfB ? tasks_[rootOfA].order < tasks_[rootOfB].order
                              : IsLeftOf(BranchingOf(a), BranchingOf(b));
  }

 private:
  Index BranchAround(Index id) const;
  Branching BranchingOf(Index id) const;
  Index DepthOf(Index group) const { return group != kNone ? groups_[group].depth : 0; }
  Index JumpOf(Index group) const { return group != kNone ? groups_[group].jump : kNone; }
  Branching ClimbTo(Index depth, Branching from) const;
  bool IsLeftOf(Branching a, Branching b) const;

  Table<Task> tasks_;
  Table<GroupState, 64> groups_;
  bool hasStarved_ = false;

  std::uint64_t epoch_ = 0;
  std::uint64_t keptBefore_ = 0;
  Index kept_ = kNone;  // The groups that have ended and are parked, linked through `first`.
};

}  // namespace mn::detail
