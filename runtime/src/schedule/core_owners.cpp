// Changes to owners, and what they do to coroutines.
#include <utility>

#include "core.hpp"

namespace mn::detail {

Index Core::AddOwner() {
  const Index owner = owners_.ReserveObject();
  deadOwners_.Reserve(owner + 1);
  if (scene != nullptr) behaviours.Reserve((owner / 2) + 1);
  return owners_.AddObject();
}

OwnerId Core::AddOwnerId() {
  const OwnerId id = owners_.AddId();
  NoteChange();
  if (holds_.AwaitOwners()) {
    holds_.Recount();
    ApplyHold(owners_.Find(id), false);
  }
  return id;
}

void Core::RetireOwner(Index owner) {
  owners_[owner].isRetired = true;
  ReleaseChildren(owner);
}

void Core::ParkOwner(Index owner) {
  if (!frozen_) ReleaseChildren(owner);
  owners_.Park(owner, frozen_);
  CloseEventsOf(owner, false);
}

void Core::RemoveOwner(Index owner) {
  if (owner == kNone || (frozen_ && HasId(owner))) return;
  if (frozen_) return deadOwners_.Insert(owner);
  OwnerState& state = owners_[owner];
  if (HasId(owner)) NoteChange();
  state.isEnding = true;
  ReleaseChildren(owner);
  state.active = state.isActive = false;
  StopAll(owner);
  CloseEventsOf(owner, !HasId(owner));
  state.destroyed = true;
  FreeOwnerIfUnused(owner);
}

void Core::FreeOwnerIfUnused(Index owner) {
  const OwnerState& state = owners_[owner];
  if (state.destroyed && !state.HasCoroutines()) owners_.Remove(owner);
}

void Core::ReleaseChildren(Index owner) {
  while (const Index child = owners_.ExtrasOf(owner).children) {
    owners_.SetParent(child, owners_.ExtrasOf(owner).parent);
    FollowParent(child);
  }
}

void Core::SetOwnerActive(Index owner, bool active) {
  if (frozen_ || !owners_.Exists(owner)) return;
  if (std::exchange(owners_[owner].active, active) != active) NoteChange();
  ApplyActive(owner);
}

Refusal Core::SetParent(Index owner, Index parent) {
  if (frozen_ || !owners_.Exists(owner) || owners_.ExtrasOf(owner).parent == parent) return nullptr;
  if (owners_.IsWithin(parent, owner)) return "an owner cannot be its own ancestor";
  owners_.Extend(owner);
  if (parent != kNone) owners_.Extend(parent);
  owners_.SetParent(owner, parent);
  FollowParent(owner);
  return nullptr;
}

void Core::FollowParent(Index owner) {
  NoteChange();
  ApplyKeepers(owner);
  ApplyOwnerPause(owner);
  if (owners_[owner].isActive == owners_.ShouldBeActive(owner)) return;
  ApplyActive(owner);
  if (scene != nullptr) scene->switched(scheduler_, owner, true);
}

// The flags are all set before any coroutine stops.
void Core::ApplyActive(Index top) {
  const bool isActive = owners_.ShouldBeActive(top);
  if (isActive && owners_[top].isActive) return;
  for (Index owner = top; owner != kNone; owner = owners_.Following(owner, top))
    owners_[owner].isActive = owners_.ShouldBeActive(owner);
  if (!isActive) StopInactive(top);
  if (scene != nullptr && owners_.ExtrasOf(top).children != kNone) scene->switched(scheduler_, top, false);
}

void Core::SetOwnerName(Index owner, std::string_view name) {
  if (frozen_ || !owners_.Exists(owner)) return;
  Shared<PooledText> text{PooledText(name)};
  owners_.Extend(owner).name = std::move(text);
}

void Core::SetOwnerScale(Index owner, double scale) {
  if (frozen_ || !owners_.Exists(owner) || owners_.ExtrasOf(owner).clock.scale == scale) return;
  owners_.SetScale(owner, scale, time.OfFrame());
  NoteChange();
  ForgetCommonClock();
  ApplyKeepers(owner);
}

void Core::ForgetCommonClock() {
  for (Run* run = runtime_.innermostRun(); run != nullptr; run = run->outer) {
    if (&run->core == this) run->clock = nullptr;
  }
}

// The scaled timers of an owner that changes clocks keep what remains of them.
void Core::ApplyKeepers(Index top) {
  for (Index owner = top; owner != kNone;) {
    const Index keeper = owners_.ProperKeeper(owner);
    if (keeper == owners_.ExtrasOf(owner).keeper) {
      owner = owners_.Beyond(owner, top);
      continue;
    }
    const double shift = owners_.ChangeKeeper(owner, keeper, time.clock);
    ForEachOwned(owner, [&](Index root) {
      for (Index id = root; id != kNone; id = tasks_.Following(id, root)) {
        if (tasks_[id].wait != Wait::ScaledTimer && tasks_[id].wait != Wait::OwnersTimer) continue;
        Timer timer = TakeTimer(id).timer;
        timer.deadline += shift;
        AddTimer(Wait::ScaledTimer, timer);
      }
    });
    owner = owners_.Following(owner, top);
  }
}

const Clock& Core::ClockOf(Index owner) {
  const Clock* const apart = owners_.ClockOf(owner, time.clock, IsInFixedStep());
  const Clock& own = apart != nullptr ? *apart : time.clock;
  if (skip_ == nullptr) return own;
  skip_->view = skip_->time.clock;
  skip_->view.time = own.time + skip_->elapsed;
  return skip_->view;
}

Index Core::OwnerOf(const Run& run) const {
  if (const Index root = RootOf(run)) return OwnerOf(root);
  return run.owner != kNone ? run.owner : kSchedulerOwner;
}

}  // namespace mn::detail
