// The part of a scheduler that a snapshot copies as it is.
#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>
#include <vector>

#include "completions.hpp"
#include "due_timers.hpp"
#include "event_log.hpp"
#include "function_table.hpp"
#include "listeners.hpp"
#include "locks.hpp"
#include "movenext/scheduler.hpp"
#include "pass_queue.hpp"
#include "task_tree.hpp"
#include "timekeeper.hpp"
#include "timer_wheel.hpp"
#include "trails.hpp"

namespace mn::detail {

namespace save {
class Installer;
class SchedulerWriter;
}  // namespace save

struct Condition {
  void* object;
  Request::IsOver isOver;
  Index task;
};

struct HeldTimer {
  Timer remaining;
  Wait wheel;
};

/// Its size follows what was live, and not the most that ever was.
struct SavedTimetable {
  Timekeeper time;
  ResumeOrder resumeOrder = ResumeOrder::ByStart;
  TaskTree::Saved tree;
  FunctionTable functions;
  SavedRows<std::exception_ptr> failures;
  Locks::Saved locks;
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
  Listeners::Saved listeners;
  EventLog::Saved events;
  Completions::Saved completions;
  Trails::Saved trails;

  /// Whether letting go of it may run the user's destructors.
  bool HasValues() const {
    return !failures.rows.empty() || !events.entries.rows.empty() || !completions.rows.empty();
  }
  void DropValues() {
    failures.rows.clear();
    events.entries.rows.clear();
    completions.rows.clear();
  }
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
  friend class Skipper;
  friend class save::Installer;
  friend class save::SchedulerWriter;

  template <class Saved, class OfValue, class OfPart>
  void ForEachPart(Saved& saved, OfValue ofValue, OfPart ofPart);

  // Both leave out the tree of tasks, which is copied together with its frames.
  void SaveTimetable(SavedTimetable& saved);
  /// It allocates nothing, since no table ever gives memory back.
  void RestoreTimetable(const SavedTimetable& saved);

  TaskTree tasks_;
  FunctionTable functions_;
  Table<std::exception_ptr, 16> failures_;
  Owners owners_;  // Saved by Rollback, which first asks whether a restore can be done.
  Locks locks_{tasks_, owners_};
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
  Channels channels_;  // Saved by Rollback, which knows the signals that are locals.
  Listeners listeners_{tasks_, channels_};
  EventLog events_{channels_};
  Completions completions_;
  Trails trails_;
};

}  // namespace mn::detail
