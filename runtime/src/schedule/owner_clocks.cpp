// A frame costs a step for each owner that has been scaled, and nothing for those under it.
#include "owners.hpp"
#include "timekeeper.hpp"

namespace mn::detail {

void Owners::SetScale(Index owner, double scale, const Clock& schedulers) {
  OwnerExtras& extras = Extend(owner);
  if (!extras.isScaled) {
    extras.clock.time = TimeOf(extras.keeper, schedulers);
    extras.clock.delta = extras.keeper != kNone ? extras_[extras.keeper].clock.delta : schedulers.deltaTime;
    extras.isScaled = haveClocks_ = true;
    scaled_.Insert(owner);
  }
  extras.clock.scale = scale;
  ++stamp_;
}

double Owners::ChangeKeeper(Index owner, Index keeper, const Clock& schedulers) {
  OwnerExtras& extras = extras_[owner];
  const double shift = TimeOf(keeper, schedulers) - TimeOf(extras.keeper, schedulers);
  extras.keeper = keeper;
  extras.offset -= shift;
  ++stamp_;
  return shift;
}

// Up to a clock whose rate is known, and down again.
double Owners::RateOf(Index keeper) {
  Index below = kNone;
  for (; keeper != kNone && extras_[keeper].clock.stamp != stamp_;
       keeper = ExtrasOf(extras_[keeper].parent).keeper)
    extras_[keeper].clock.below = std::exchange(below, keeper);
  double rate = keeper != kNone ? extras_[keeper].clock.rate : 1;
  for (; below != kNone; below = extras_[below].clock.below) {
    OwnerClock& clock = extras_[below].clock;
    clock.rate = rate *= clock.scale;
    clock.stamp = stamp_;
  }
  return rate;
}

OwnerClock& Owners::Advanced(Index keeper, double schedulersDelta) {
  OwnerClock& clock = extras_[keeper].clock;
  clock.delta = schedulersDelta * RateOf(keeper);
  Accumulate(clock.time, clock.error, clock.delta);
  return clock;
}

const Clock* Owners::ClockOf(Index owner, const Clock& schedulers, bool isInFixedStep) {
  const OwnerExtras& extras = ExtrasOf(owner);
  if (extras.keeper == kNone && extras.offset == 0) return nullptr;
  Clock& view = views_[owner] = schedulers;
  view.time = TimeOf(extras.keeper, schedulers) + extras.offset;
  view.timeScale *= RateOf(extras.keeper);
  if (extras.keeper != kNone && !isInFixedStep) view.deltaTime = extras_[extras.keeper].clock.delta;
  return &view;
}

void Owners::PauseUntil(Index owner, Timer end) {
  pauseEnds_.ReserveOne();
  Index& row = Extend(owner).pauseEnd;
  if (row != kNone && pauseEnds_[row].timer.deadline >= end.deadline) return;
  if (row != kNone) pauseEnds_.Remove(firstPauseEnd_, row);
  row = pauseEnds_.Add(firstPauseEnd_, owner, end);
}

Index Owners::EndPause(double unscaledTime) {
  while (pauseEnds_.IsDue(firstPauseEnd_, unscaledTime)) {
    const Index row = firstPauseEnd_;
    const Index owner = pauseEnds_[row].heap;
    pauseEnds_.Remove(firstPauseEnd_, row);
    // A restore may have brought back the pause of an object that has gone.
    if (ExtrasOf(owner).pauseEnd != row) continue;
    extras_[owner].pauseEnd = kNone;
    return owner;
  }
  return kNone;
}

}  // namespace mn::detail
