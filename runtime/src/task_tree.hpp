// A coroutine is a tree of tasks. The root is the routine that was started. A task that waits on a routine
// has it as its child, and one that waits on a group has a child for each branch. Only leaves are in queues.
#pragma once

#include <cstdint>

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
  HeldTimer,  // A row of the timers that a pause has taken out.
  DueTimer,   // A place in this frame's timer pass.
  Listening,  // A row of the listeners to a signal or a coroutine.
  Notified,   // Nothing: it has joined this frame's condition pass late.
  Woken,      // A place in the stack of those whose coroutine has just finished.
};

struct Task {
  union {
    void* block;    // Null for a branch that is a plain wait, and once nothing more is needed of it.
    Index failure;  // A row of the failures, if `status` is Failed.
  };
  // For a root, when it was started. For others, their rank from left to right in the tree.
  std::uint64_t order : 48;
  Wait wait : 4;
  Status status : 3;  // Never Paused.
  bool isRoot : 1;
  bool isRoutine : 1;  // It has a frame that has not been destroyed.
  bool awaits : 1;     // Its wait is a co_await.
  bool starting : 1;   // Its child or group has not suspended yet.
  // For roots alone.
  bool paused : 1;
  bool stopping : 1;
  bool locked : 1;    // `holder` is a lock and not an owner.
  bool queued : 1;    // For its lock, so it has not begun.
  bool unranked : 1;  // A group has added branches since the tree was ranked.

  Index function;  // For a plain wait, that of the routine which waits.
  Index position;
  Index previous;  // The ring of its group, or for a root of its holder.
  Index next;
  union {
    Index holder;  // A root's owner or lock.
    Index root;
  };
  union {
    Index listeners;  // The ring of those that wait on a root.
    Index parent;
  };
};

inline bool HasBlock(const Task& task) { return task.status != Status::Failed && task.block != nullptr; }

struct GroupState {
  void* branches;
  Request::BranchAt branchAt;
  Request::Kind kind;
  Index count;
  Index begun;
  Index first;  // The ring of branches that have begun and not ended.
};

/// Orders the leaves within a pass.
struct Place {
  std::uint64_t order = 0;
  std::uint64_t rank = 0;

  bool operator<(const Place& other) const {
    return order != other.order ? order < other.order : rank < other.rank;
  }
};

class TaskTree {
 public:
  Task& operator[](Index id) { return tasks_[id]; }
  const Task& operator[](Index id) const { return tasks_[id]; }
  Index End() const { return tasks_.End(); }

  /// A row may lie across two cache lines.
  void Prefetch(Index id) const {
    __builtin_prefetch(static_cast<const void*>(&tasks_[id].block));
    __builtin_prefetch(&tasks_[id].listeners);
  }

  Index AddRoot(std::uint64_t order);
  /// `parent` must be waiting on a group, or on nothing.
  Index AddChild(Index parent);
  /// The row is not used again until it is recycled.
  void Remove(Index id);
  void Recycle(Index id) { tasks_.Remove(id); }
  const std::vector<Index>& Unused() const { return tasks_.Unused(); }

  /// As Table::CopyRowsFrom.
  template <class Visit>
  void CopyRowsFrom(const TaskTree& other, Visit visit) {
    tasks_.CopyRowsFrom(other.tasks_, visit);
  }
  void CopyGroupsFrom(const TaskTree& other) { groups_.CopyFrom(other.groups_); }

  void BeginGroup(Index id, const Request& request);
  void EndGroup(Index id) { groups_.Remove(tasks_[id].position); }
  GroupState& GroupOf(Index id) { return groups_[tasks_[id].position]; }

  Index RootOf(Index id) const { return tasks_[id].isRoot ? id : tasks_[id].root; }
  Index FirstChild(Index id) const;
  /// The task after `id` in a walk of its tree, parents first, or kNone.
  Index Following(Index id) const;
  /// How many of its group's living branches are to its left.
  std::size_t BranchIndex(Index id) const;

  Place PlaceOf(Index id) {
    const Task& task = tasks_[id];
    if (task.isRoot) return {task.order, 0};
    if (tasks_[task.root].unranked) Rank(task.root);
    return {tasks_[task.root].order, task.order};
  }

 private:
  void Rank(Index root);

  Table<Task> tasks_;
  Table<GroupState> groups_;
};

}  // namespace mn::detail
