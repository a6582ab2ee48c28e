#pragma once

#include "table.hpp"
#include "timer_wheel.hpp"

namespace mn::detail {

/// Any number of pairing heaps of timers in one table, for clocks that are too many to have a wheel each. A
/// heap is known by its top row, which its user keeps.
class TimerHeaps {
 public:
  struct Node {
    Timer timer;
    Index heap;  // The user's name for it.
    Index child;
    Index sibling;
    Index before;  // The sibling before it, or else its parent.
  };
  using Saved = SavedRows<Node>;

  const Node& operator[](Index row) const { return nodes_[row]; }

  /// Makes the next Add unable to fail.
  void ReserveOne() { nodes_.ReserveOne(); }
  void ReserveMore(std::size_t timers) { nodes_.ReserveMore(timers); }
  Index Add(Index& top, Index heap, Timer timer);
  Timer Remove(Index& top, Index row);
  bool IsDue(Index top, double now) const { return top != kNone && KeyOf(top) <= now; }

  void Save(Saved& saved) const { nodes_.Save(saved); }
  void Restore(const Saved& saved) { nodes_.Restore(saved); }

 private:
  double KeyOf(Index row) const {
    return nodes_[row].timer.deadline - static_cast<double>(nodes_[row].timer.slack);
  }
  Index Meld(Index first, Index second);
  Index MeldSiblings(Index first);

  Table<Node, 64> nodes_;
};

}  // namespace mn::detail
