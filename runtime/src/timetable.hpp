// The part of a scheduler that a snapshot copies as it is.
#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>

#include "due_timers.hpp"
#include "function_table.hpp"
#include "hash_index.hpp"
#include "movenext/scheduler.hpp"
#include "pass_queue.hpp"
#include "task_tree.hpp"
#include "timekeeper.hpp"
#include "timer_wheel.hpp"

namespace mn::detail {

struct LockState {
  LockId id;
  Index owner = kNone;
  Index coroutines = kNone;  // A ring: the holder, then the queue.
  Index previous = kNone;
  Index next = kNone;
};

struct Condition {
  void* object;
  Request::IsOver isOver;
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
};

struct Channel {
  std::uint64_t serial = 0;  // 0 once its signal is gone.
  Index listeners = kNone;   // A ring.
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

  /// All but the rows of the tasks, which are copied together with their frames.
  void CopyFrom(const Timetable& other) {
    time = other.time;
    resumeOrder = other.resumeOrder;
    tasks_.CopyGroupsFrom(other.tasks_);
    functions_ = other.functions_;
    failures_.CopyFrom(other.failures_);
    locks_.CopyFrom(other.locks_);
    lockIndex_ = other.lockIndex_;
    started_ = other.started_;
    count_ = other.count_;
    frameQueue_.CopyFrom(other.frameQueue_);
    fixedQueue_.CopyFrom(other.fixedQueue_);
    endQueue_.CopyFrom(other.endQueue_);
    conditionQueue_.CopyFrom(other.conditionQueue_);
    conditions_.CopyFrom(other.conditions_);
    frameTimers_.CopyFrom(other.frameTimers_);
    scaledTimers_.CopyFrom(other.scaledTimers_);
    realtimeTimers_.CopyFrom(other.realtimeTimers_);
    heldTimers_.CopyFrom(other.heldTimers_);
    dueTimers_.CopyFrom(other.dueTimers_);
    listeners_.CopyFrom(other.listeners_);
  }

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
