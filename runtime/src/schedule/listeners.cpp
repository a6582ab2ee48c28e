#include "listeners.hpp"

#include "out_of_memory.hpp"

namespace mn::detail {

void Listeners::Add(Index task, Index source, bool onSignal, std::int64_t frame) {
  if (!Fits([this] { listeners_.ReserveOne(); })) return tasks_.Starve(task);
  const Index row = listeners_.Add({frame, task, source, kNone, kNone, onSignal});
  AppendToRing(listeners_, RingOf(listeners_[row]), row);
  tasks_[task].wait = Wait::Listening;
  tasks_[task].position = row;
}

void Listeners::Remove(Index row) {
  RemoveFromRing(listeners_, RingOf(listeners_[row]), row);
  listeners_.Remove(row);
}

void Listeners::Rehome(Index channel) {
  ForEachInRing(listeners_, channels_[channel].listeners,
                [&](Index row) { listeners_[row].source = channel; });
}

void Listeners::Abandon(Index ring) {
  while (const Index row = ring) {
    tasks_[listeners_[row].task].wait = Wait::None;
    RemoveFromRing(listeners_, ring, row);
    listeners_.Remove(row);
  }
}

}  // namespace mn::detail
