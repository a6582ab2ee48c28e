// The values of events that some coroutine has still to see.
//
// A wait on an event has a reading, which is a place in that event's chain of entries. When the wait ends,
// however it does, the reading is idle: the coroutine's next wait on the event takes it over, unless it has
// suspended first.
#pragma once

#include <cstdint>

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
    bool isListed = false;
  };

  struct Saved {
    SavedRows<Entry> entries;
    SavedRows<Reading> readings;
  };

  explicit EventLog(Channels& channels) : channels_(channels) {}

  /// Makes the next Begin for this task unable to fail.
  void ReserveFor(Index task);
  /// Returns whether a value is there already.
  bool Begin(Index task, Index root, Index channel);
  /// Ends the wait of a task whose value has come.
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
  void Close(Channel& channel);
  /// Tells the readings of a channel that has been restored to another row.
  void Rehome(Index channel);

  void Save(Saved& saved) const;
  void Restore(const Saved& saved);

 private:
  void Detach(Index row);
  void Release(Index entry);

  Channels& channels_;
  Table<Entry, 64> entries_;
  Table<Reading, 64> readings_;
  Column<Index> readingOf_;  // For each task that has one.
  Index listed_ = kNone;
};

}  // namespace mn::detail
