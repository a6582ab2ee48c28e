// The tasks that wait on a signal, an event or a coroutine, in a ring for each. Nothing here runs user code.
#pragma once

#include <cstdint>

#include "channels.hpp"
#include "task_tree.hpp"

namespace mn::detail {

struct Listener {
  std::int64_t frameBegun;
  Index task;
  Index source;  // A channel or a root.
  Index previous;
  Index next;
  bool onSignal;
};

class Listeners {
 public:
  using Saved = SavedRows<Listener>;

  Listeners(TaskTree& tasks, Channels& channels) : tasks_(tasks), channels_(channels) {}

  const Listener& operator[](Index row) const { return listeners_[row]; }
  /// In the order in which they began to wait. `visit` must add and remove none.
  template <class Visit>
  void ForEachTaskOn(Index channel, Visit visit) const {
    ForEachInRing(listeners_, channels_[channel].listeners, [&](Index row) { visit(listeners_[row].task); });
  }

  /// Sets the task's `wait` and `position`, or starves it if there is no memory.
  void Add(Index task, Index source, bool onSignal, std::int64_t frame);
  void Remove(Index row);
  /// For a clock that has been set.
  void SetFrame(std::int64_t frame) {
    listeners_.Used().ForEach([&](Index row) { listeners_[row].frameBegun = frame; });
  }

  void Save(Saved& saved) const { listeners_.Save(saved); }
  void Restore(const Saved& saved) { listeners_.Restore(saved); }
  /// For a channel that has been given a restored ring which was another's.
  void Rehome(Index channel);
  /// For a restored ring that has no channel. Its tasks wait on nothing.
  void Abandon(Index ring);

 private:
  Index& RingOf(const Listener& listener) {
    return listener.onSignal ? channels_[listener.source].listeners : tasks_[listener.source].listeners;
  }

  TaskTree& tasks_;
  Channels& channels_;
  Table<Listener, 64> listeners_;
};

}  // namespace mn::detail
