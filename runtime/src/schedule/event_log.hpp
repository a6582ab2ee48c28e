// The values of events that some coroutine has still to see.
//
// A wait on an event has a reading, which is a place in that event's chain of entries. When the wait ends,
// however it does, the reading is idle: the coroutine's next wait on the event takes it over, unless it has
// suspended first.
#pragma once

#include <cstdint>
#include <vector>

#include "channels.hpp"
#include "movenext/detail/waits/counted.hpp"

namespace mn::detail {

class EventLog {
 public:
  struct Entry {
    CountedRef value;  // Null in the last of a chain.
    std::uint64_t number = 0;
    Index next = kNone;
    Index users = 0;  // Its readings, and the entry before it.
  };

  struct Reading {
    Index task;  // kNone while it is idle.
    Index root;
    Index channel;  // kNone once nothing more can come, or take it over.
    Index entry;    // The first that it has not seen.
    Index previous = kNone;
    Index next = kNone;
    Index outerIdle = kNone;   // In its channel's stack.
    Index nextListed = kNone;  // In the stack of all that have been idle.
    Index nextKept = kNone;    // In the ring of those that one task keeps.
    bool isListed = false;
    CountedRef grave{};  // Of its event.
  };

  struct Saved {
    SavedRows<Entry> entries;
    SavedRows<Reading> readings;
  };

  explicit EventLog(Channels& channels) : channels_(channels) {}

  /// Makes the next of the four calls below for this task unable to fail.
  void ReserveFor(Index task);
  void Begin(Index task, Index root, Index channel);
  /// Gives it a reading of this message alone.
  void Hand(Index task, Index root, const CountedRef& message);
  /// Gives it its coroutine's idle reading of the event that was destroyed at `address`, if there is one.
  bool TakeOverBuried(Index task, Index root, const void* address);
  /// Gives it all its coroutine's idle readings, which are idle again when its wait ends. False if there are
  /// none.
  bool KeepIdle(Index task, Index root);

  bool HasCome(Index task) const {
    return static_cast<bool>(entries_[readings_[readingOf_[task]].entry].value);
  }
  /// Ends the wait of a task whose value has come, or that keeps readings and gets none.
  CountedRef Take(Index task);
  void End(Index task);

  bool HasIdle() const { return listed_ != kNone; }
  /// For a coroutine that has suspended or ended. It runs the destructors of values.
  void DropIdle(Index root);

  /// Makes the next Post unable to fail.
  void ReservePost() { entries_.ReserveOne(); }
  /// The channel must have readings.
  void Post(Index channel, const CountedRef& value);
  /// Its readings keep what has been posted.
  void Close(Channel& channel, const CountedRef& grave);
  /// Makes TakeOverBuried pass over the coroutine's readings.
  void Unbury(Index root, const void* address);
  /// Tells the readings of a channel that has been restored to another row.
  void Rehome(Index channel);

  /// Calls `visit(reading)` on those that a task has or keeps, in the order that Load takes them.
  template <class Visit>
  void ForEachReadingOf(Index task, Visit visit) const {
    const Index last = readingOf_[task];
    for (Index row = readings_[last].nextKept; row != kNone && row != last; row = readings_[row].nextKept)
      visit(readings_[row]);
    visit(readings_[last]);
  }
  const Entry& EntryAt(Index entry) const { return entries_[entry]; }
  /// The values that loaded readings have still to see. No other reading gets them.
  struct Backlog {
    std::vector<CountedRef> values;
    std::vector<Index> entries;  // By how many values are left from there.
    CountedRef grave;
  };
  /// Gives a task a reading of the last `pending` of them. One that it `keeps` may follow others. `channel`
  /// is kNone for an event that has been destroyed.
  void Load(Index task, Index root, Index channel, Backlog& backlog, std::size_t pending, bool keeps,
            bool isFirst);

  void Save(Saved& saved) const;
  void Restore(const Saved& saved);
  template <class Visit>
  void ForEachMessage(Visit visit) const {
    entries_.Used().ForEach([&](Index entry) {
      if (entries_[entry].value) visit(entries_[entry].value.As<Message>());
    });
  }

 private:
  static constexpr std::uint64_t kFirstNumber = std::uint64_t{1} << 32U;  // It leaves room for a backlog.

  template <class Visit>
  void ForEachIdle(Index root, Visit visit);
  void MakeIdle(Index row);
  void Remove(Index row);
  void Detach(Index row);
  void Release(Index entry);

  Channels& channels_;
  Table<Entry, 64> entries_;
  Table<Reading, 64> readings_;
  Column<Index> readingOf_;  // For each task that has one.
  Index listed_ = kNone;
};

}  // namespace mn::detail
