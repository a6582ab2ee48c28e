#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "out_of_memory.hpp"
#include "task_tree.hpp"

namespace mn::detail {

/// In whole microseconds, so that rounding does not decide between timers that are meant to tie.
inline std::int64_t Lateness(double overdue) {
  return (static_cast<std::int64_t>(std::min(overdue, 1e12) * 2e6) + 1) / 2;
}

/// The turns of the timer pass: the most overdue first, then in start order. One that is not removed in its
/// pass, because its coroutine is paused, stays for the next.
class DueTimers {
 public:
  struct Entry {
    double overdue;
    Index scratch;  // While sorting, its bucket and then its new place.
    Index task;     // kNone once removed.
  };

  explicit DueTimers(TaskTree& tasks) : tasks_(tasks) {}

  /// Starves the task if there is no memory for it.
  void Add(Index task, double overdue) {
    if (!Fits([this] { ReserveOneMore(entries_); })) return tasks_.Starve(task);
    entries_.push_back({overdue, 0, task});
  }
  void Remove(Index position) { entries_[position].task = kNone; }

  /// Drops the entries that were removed, puts the rest in order, and tells each task its position.
  void Admit();

  const std::vector<Entry>& Entries() const { return entries_; }

  void Save(std::vector<Entry>& saved) {
    Admit();
    saved = entries_;
  }
  /// Takes what this same list saved, for which it always has room.
  void Restore(const std::vector<Entry>& saved) { entries_ = saved; }

 private:
  void Sort(Entry* first, Entry* last);
  template <class KeyOf>
  bool Distribute(Entry* first, Entry* last, KeyOf keyOf);

  TaskTree& tasks_;
  std::vector<Entry> entries_;
  std::vector<Index> bucketStarts_;
};

}  // namespace mn::detail
