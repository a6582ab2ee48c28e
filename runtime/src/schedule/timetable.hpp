// The part of a scheduler that a snapshot copies as it is.
#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <string_view>
#include <vector>

#include "due_timers.hpp"
#include "function_table.hpp"
#include "hash_index.hpp"
#include "movenext/detail/shared.hpp"
#include "movenext/scheduler.hpp"
#include "pass_queue.hpp"
#include "task_tree.hpp"
#include "timekeeper.hpp"
#include "timer_wheel.hpp"

namespace mn::detail {

struct LockState {
  Shared<LockId> id;  // Shared with snapshots, so that a restore allocates nothing.
  Index owner = kNone;
  Index coroutines = kNone;  // A ring: the holder, then the queue.
  Index previous = kNone;
  Index next = kNone;
};

inline std::size_t HashOfLock(Index owner, std::string_view id) {
  return std::hash<std::string_view>()(id) + owner;
}
inline std::size_t HashOf(const LockState& lock) { return HashOfLock(lock.owner, lock.id->Text()); }

struct Condition {
  void* object;
  Request::IsOver isOver;
  Index task;
};

struct Listener {
  std::int64_t frameBegun;
  Index task;
  Index source;  // A channel or a root.
  Index previous;
  Index next;
  bool onSignal;
};

struct HeldTimer {
  Timer remaining;
  Wait wheel;
};

// Owners and signals are the game's objects, so a restore neither makes nor destroys them. A serial tells
// whether a row is still the same one's.

struct OwnerState {
  std::uint64_t serial = 0;
  Index coroutines = kNone;  // The ring of those that have no lock.
  Index locks = kNone;       // A ring.
  bool active = true;
  bool paused = false;
  bool destroyed = false;  // The row stays until a coroutine that was running then has ended.

  bool HasCoroutines() const { return coroutines != kNone || locks != kNone; }
};

struct Channel {
  std::uint64_t serial = 0;  // 0 once its signal is gone.
  Index listeners = kNone;   // A ring.
};

/// Its size follows what was live, and not the most that ever was.
struct SavedTimetable {
  Timekeeper time;
  ResumeOrder resumeOrder = ResumeOrder::ByStart;
  TaskTree::Saved tree;
  FunctionTable functions;
  SavedRows<std::exception_ptr> failures;
  SavedRows<LockState> locks;
  std::uint64_t started = 0;
  std::size_t count = 0;

  PassQueue::State frameQueue;
  PassQueue::State fixedQueue;
  PassQueue::State endQueue;
  PassQueue::State conditionQueue;
  SavedRows<Condition> conditions;
  TimerWheel::Saved frameTimers;
  TimerWheel::Saved scaledTimers;
  TimerWheel::Saved realtimeTimers;
  SavedRows<HeldTimer> heldTimers;
  std::vector<DueTimers::Entry> dueTimers;
  SavedRows<Listener> listeners;
};

class Timetable {
 public:
  Timetable() = default;
  Timetable(const Timetable&) = delete;
  Timetable& operator=(const Timetable&) = delete;

  Timekeeper time;
  ResumeOrder resumeOrder = ResumeOrder::ByStart;

 private:
  friend class Core;
  friend class Rollback;
  friend class Inspector;

  template <class Saved, class OfValue, class OfPart>
  void ForEachPart(Saved& saved, OfValue ofValue, OfPart ofPart);

  // Both leave out the tree of tasks, which is copied together with its frames.
  void SaveTimetable(SavedTimetable& saved);
  /// It allocates nothing, since no table ever gives memory back.
  void RestoreTimetable(const SavedTimetable& saved);

  TaskTree tasks_;
  FunctionTable functions_;
  Table<std::exception_ptr, 16> failures_;
  Table<LockState, 16> locks_;
  HashIndex lockIndex_;
  std::uint64_t started_ = 0;
  std::size_t count_ = 0;

  PassQueue frameQueue_{tasks_};
  PassQueue fixedQueue_{tasks_};
  PassQueue endQueue_{tasks_};
  PassQueue conditionQueue_{tasks_};
  Table<Condition, 64> conditions_;
  TimerWheel frameTimers_{tasks_};
  TimerWheel scaledTimers_{tasks_};
  TimerWheel realtimeTimers_{tasks_};
  Table<HeldTimer, 64> heldTimers_;
  DueTimers dueTimers_{tasks_};
  Table<Listener, 64> listeners_;
};

}  // namespace mn::detail
