// A pause takes out the waits that have frames or time still to go. All others stay where they are, and
// their passes skip them.
#include "core.hpp"

namespace mn::detail {

void Core::SetPaused(Index root, bool paused) {
  if (tasks_[root].status != Status::Running || tasks_[root].paused == paused || frozen_) return;
  tasks_[root].paused = paused;
  NoteChange();
  if (!owners_[OwnerOf(root)].paused) ApplyPause(root);
}

void Core::SetOwnerPaused(Index owner, bool paused) {
  if (owners_[owner].paused == paused || frozen_) return;
  owners_[owner].paused = paused;
  NoteChange();
  ForEachOwned(owner, [this](Index root) {
    if (!tasks_[root].paused) ApplyPause(root);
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
  } else if (wait == Wait::FrameTimer || wait == Wait::ScaledTimer || wait == Wait::RealtimeTimer) {
    AddTimer(wait, WheelOf(wait).Remove(tasks_[id].position));
  }
}

void Core::Unhold(Index id) {
  if (tasks_[id].wait != Wait::HeldTimer) return;
  auto [timer, wheel] = heldTimers_[tasks_[id].position];
  CancelWait(id);
  timer.deadline += WheelOf(wheel).Now();
  AddTimer(wheel, timer);
}

void Core::HoldTimer(Wait wheel, Timer remaining) {
  if (!Fits([this] { heldTimers_.ReserveOne(); })) return tasks_.Starve(remaining.task);
  tasks_[remaining.task].wait = Wait::HeldTimer;
  tasks_[remaining.task].position = heldTimers_.Add({remaining, wheel});
}

}  // namespace mn::detail
