#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "task_tree.hpp"

namespace mn::detail {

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

  void Add(Index task, double overdue) {
    // Doubling would leave up to 16 unused bytes for each coroutine.
    if (entries_.size() == entries_.capacity())
      entries_.reserve(entries_.size() + (entries_.size() / 5) + 64);
    entries_.push_back({overdue, 0, task});
  }
  void Remove(Index position) { entries_[position].task = kNone; }

  /// Puts the entries in order, and tells each task its position.
  void Admit();

  const std::vector<Entry>& Entries() const { return entries_; }
  void CopyFrom(const DueTimers& other) { entries_ = other.entries_; }

 private:
  void Sort(Entry* first, Entry* last);
  template <class KeyOf>
  bool Distribute(Entry* first, Entry* last, KeyOf keyOf);

  TaskTree& tasks_;
  std::vector<Entry> entries_;
  std::vector<Index> bucketStarts_;
};

}  // namespace mn::detail
