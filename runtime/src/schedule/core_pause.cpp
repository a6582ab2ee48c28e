// A pause takes out the waits that have frames or time still to go. All others stay where they are, and
// their passes skip them.
#include "core.hpp"

namespace mn::detail {

void Core::SetPaused(Index root, bool paused) {
  if (tasks_[root].status != Status::Running || tasks_[root].paused == paused || frozen_) return;
  tasks_[root].paused = paused;
  NoteChange();
  if (!tasks_[root].held && !owners_[OwnerOf(root)].isPaused) ApplyPause(root);
}

void Core::SetOwnerPaused(Index owner, bool paused) {
  if (owner == kNone || owners_[owner].paused == paused || frozen_) return;
  owners_[owner].paused = paused;
  NoteChange();
  ApplyOwnerPause(owner);
}

void Core::PauseOwnerFor(Index owner, double seconds) {
  if (owner == kNone || seconds == 0 || frozen_) return;
  const double now = time.clock.unscaledTime;
  owners_.PauseUntil(owner, {now + seconds, SlackOfWait(seconds, now), kNone});
  NoteChange();
  ApplyOwnerPause(owner);
}

void Core::ApplyOwnerPause(Index top) {
  for (Index owner = top; owner != kNone;) {
    const bool isPaused = owners_.ShouldBePaused(owner);
    wasAnyOwnerPaused_ |= isPaused;
    if (std::exchange(owners_[owner].isPaused, isPaused) == isPaused) {
      owner = owners_.Beyond(owner, top);
      continue;
    }
    ForEachOwned(owner, [this](Index root) {
      if (!tasks_[root].paused && !tasks_[root].held) ApplyPause(root);
    });
    owner = owners_.Following(owner, top);
  }
}

Index Core::AddHold(PauseHolds::Hold hold) {
  const Index row = holds_.Add(hold);
  if (!hold.isSaved) ApplyHold(hold.target, hold.isOnCoroutine);
  return row;
}

// The frame that is being copied may be another scheduler's.
Index Core::CopyHold(Index row) {
  const Run* const run = runtime_.innermostRun();
  PauseHolds::Hold hold = holds_[row];
  hold.isSaved = run != nullptr && run->core.isSaving_;
  return AddHold(hold);
}

void Core::RemoveHold(Index row) {
  const PauseHolds::Hold hold = holds_[row];
  holds_.Remove(row);
  if (hold.counts) ApplyHold(hold.target, hold.isOnCoroutine);
}

void Core::ApplyHold(Index target, bool isOnCoroutine) {
  if (frozen_) {
    areHoldsStale_ = true;
  } else if (isOnCoroutine) {
    Task& root = tasks_[target];
    if (root.status != Status::Running || root.held == holds_.HoldsCoroutine(target)) return;
    root.held = !root.held;
    NoteChange();
    if (!root.paused && !owners_[OwnerOf(target)].isPaused) ApplyPause(target);
  } else if (owners_.Exists(target)) {
    const bool held = holds_.HoldsOwner(target);
    if (std::exchange(owners_[target].held, held) != held) NoteChange();
    ApplyOwnerPause(target);
  }
}

void Core::ApplyHoldsWhileFrozen(bool hasNewOwners) {
  if (!holds_.WereEverUsed() && !wasAnyOwnerPaused_ && !hasNewOwners) return;
  frozen_ = false;
  ApplyAllHolds();
  frozen_ = true;
  areHoldsStale_ = false;
}

void Core::ApplyAllHolds() {
  holds_.Recount();
  // All at once, so that no coroutine is let go and held again.
  owners_.ForEach([this](Index owner) { owners_[owner].held = holds_.HoldsOwner(owner); });
  owners_.ForEach([this](Index owner) { ApplyOwnerPause(owner); });
  if (!holds_.WereEverUsed()) return;
  tasks_.Used().ForEach([this](Index id) {
    if (tasks_[id].isRoot) ApplyHold(id, true);
  });
}

void Core::ApplyPause(Index root) {
  LeaveFramePass();
  const bool paused = IsPaused(root);
  for (Index id = root; id != kNone; id = tasks_.Following(id, root)) {
    if (paused) {
      Hold(id);
    } else {
      Unhold(id);
    }
  }
}

void Core::Hold(Index id) {
  const Wait wait = tasks_[id].wait;
  if (wait == Wait::Frame) {
    const std::size_t position = frameQueue_.Find(id);
    if (IsInFrame() && position >= nextFrameTurn_ && position < frameQueue_.Admitted()) {
      frameQueue_[position].callee = kNone;  // Its frame has come. With no callee, the pass looks first.
    } else {
      frameQueue_.RemoveAt(position);
      HoldTimer(Wait::FrameTimer, {1, 0, id});
    }
  } else if (IsTimer(wait)) {
    const auto [timer, wheel] = TakeTimer(id);
    AddTimer(wheel, timer);
  }
}

void Core::Unhold(Index id) {
  if (tasks_[id].wait != Wait::HeldTimer) return;
  auto [timer, wheel] = heldTimers_[tasks_[id].position];
  CancelWait(id);
  timer.deadline += NowOn(wheel, id);
  AddTimer(wheel, timer);
}

void Core::HoldTimer(Wait wheel, Timer remaining) {
  if (!Fits([this] { heldTimers_.ReserveOne(); })) return tasks_.Starve(remaining.task);
  tasks_[remaining.task].wait = Wait::HeldTimer;
  tasks_[remaining.task].position = heldTimers_.Add({remaining, wheel});
}

}  // namespace mn::detail
