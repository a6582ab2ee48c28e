#include <algorithm>

#include "core.hpp"

namespace mn::detail {

// May change `id` to a new child, which is to be resumed.
Core::Action Core::BeginWait(Run& run, Index& id, const Request& request) {
  using Kind = Request::Kind;
  switch (request.kind) {
    case Kind::Over: return Action::AlreadyOver;
    case Kind::NextFrame: WaitForNextFrame(id); break;
    case Kind::Frames:
      if (request.amount <= 0) return Action::AlreadyOver;
      if (request.amount == 1) {
        WaitForNextFrame(id);
      } else {
        AddTimer(Wait::FrameTimer, {frameTimers_.Now() + request.amount, 0, id});
      }
      break;
    case Kind::Seconds: return BeginTimer(run, id, Wait::ScaledTimer, request.amount);
    case Kind::Realtime: return BeginTimer(run, id, Wait::RealtimeTimer, request.amount);
    case Kind::UntilTime: {
      const double now = ClockOf(OwnerOf(tasks_.RootOf(id))).time;
      const float slack = SlackOfDeadline(request.amount, now);
      run.overshoot = std::max(now - request.amount, 0.0);
      if (request.amount - static_cast<double>(slack) <= now) return Action::AlreadyOver;
      AddTimer(Wait::ScaledTimer, {request.amount + (NowOn(Wait::ScaledTimer, id) - now), slack, id});
      break;
    }
    case Kind::FixedUpdate: AddTurn(Wait::FixedUpdate, {nullptr, id}); break;
    case Kind::EndOfFrame: AddTurn(Wait::EndOfFrame, {nullptr, id}); break;
    case Kind::TimeSlice:
      if (budget.HasTimeLeft()) return Action::AlreadyOver;
      WaitForNextFrame(id);
      break;
    case Kind::Condition: return BeginCondition(run, {request.object, request.isOver, id});
    case Kind::Signal: ListenToSignal(id, *static_cast<const Signal*>(request.object)); break;
    case Kind::Event: return ListenToEvent(id, *static_cast<const AnyEvent*>(request.object));
    case Kind::Completion:
      return ListenToCompletion(run, id, *static_cast<const CountedRef*>(request.object));
    case Kind::Handle: return ListenToCoroutine(run, id, *static_cast<const Handle*>(request.object));
    case Kind::Routine:
    case Kind::All:
    case Kind::Any:
    case Kind::Timeout:
    case Kind::Cancel: return BeginChildren(id, request);
  }
  return Action::Suspend;
}

Core::Action Core::BeginTimer(Run& run, Index id, Wait wheel, double length) {
  if (length <= 0) {
    run.overshoot = 0 - length;
    return Action::AlreadyOver;
  }
  const double now = NowOn(wheel, id);
  AddTimer(wheel, {now + length, SlackOfWait(length, now), id});
  return Action::Suspend;
}

Core::Action Core::BeginCondition(Run& run, Condition condition) {
  const Index id = condition.task;
  if (condition.isOver(run, condition.object)) return Action::AlreadyOver;
  if (tasks_[id].HasLost()) return Action::Suspend;
  Index row = kNone;
  if (!Fits([&] { row = conditions_.Add(condition); })) {
    tasks_.Starve(id);
  } else if (!AddTurn(Wait::Condition, {nullptr, id, row})) {
    conditions_.Remove(row);
  }
  return Action::Suspend;
}

void Core::WaitForNextFrame(Index id) {
  if (IsPaused(tasks_.RootOf(id))) {
    HoldTimer(Wait::FrameTimer, {1, 0, id});
    return;
  }
  if (frameQueue_.IsFull()) LeaveFramePass();
  const Task& task = tasks_[id];
  AddTurn(Wait::Frame, task.isRoutine && !task.guarded && !task.keeps ? Turn{task.block, id, task.function}
                                                                      : Turn{nullptr, id});
}

void Core::AddTimer(Wait wheel, Timer timer) {
  const Index root = tasks_.RootOf(timer.task);
  if (IsPaused(root)) {
    timer.deadline -= NowOn(wheel, root);
    HoldTimer(wheel, timer);
    return;
  }
  Task& task = tasks_[timer.task];
  const Index keeper = wheel == Wait::ScaledTimer ? KeeperOf(root) : kNone;
  if (keeper == kNone) {
    task.wait = wheel;
    WheelOf(wheel).Add(timer);
  } else if (Fits([this] { owners_.ReserveTimer(); })) {
    task.wait = Wait::OwnersTimer;
    task.position = owners_.AddTimer(keeper, timer);
  } else {
    tasks_.Starve(timer.task);
  }
}

double Core::NowOn(Wait wheel, Index id) {
  const Index keeper = wheel == Wait::ScaledTimer ? KeeperOf(id) : kNone;
  return keeper != kNone ? owners_.TimeOf(keeper, time.clock) : WheelOf(wheel).Now();
}

Core::TakenTimer Core::TakeTimer(Index id) {
  const Task& task = tasks_[id];
  if (task.wait == Wait::OwnersTimer) return {owners_.RemoveTimer(task.position), Wait::ScaledTimer};
  return {WheelOf(task.wait).Remove(task.position), task.wait};
}

// False if it has starved the task.
bool Core::AddTurn(Wait pass, Turn turn) {
  tasks_[turn.task].wait = pass;
  const bool fits = QueueOf(pass).Add(turn);
  if (!fits) tasks_.Starve(turn.task);
  return fits;
}

// The task must have no children.
void Core::CancelWait(Index id) {
  Task& task = tasks_[id];
  switch (task.wait) {
    case Wait::None:
    case Wait::Child:
    case Wait::Notified: break;
    case Wait::Group: tasks_.EndGroup(id); break;
    case Wait::Frame:
    case Wait::FixedUpdate:
    case Wait::EndOfFrame:
    case Wait::Condition: {
      PassQueue& queue = QueueOf(task.wait);
      const std::size_t position = queue.Find(id);
      if (task.wait == Wait::Condition && queue[position].callee != kNone)
        conditions_.Remove(queue[position].callee);
      queue.RemoveAt(position);
      break;
    }
    case Wait::FrameTimer:
    case Wait::ScaledTimer:
    case Wait::RealtimeTimer: WheelOf(task.wait).Remove(task.position); break;
    case Wait::OwnersTimer: owners_.RemoveTimer(task.position); break;
    case Wait::Completing: completions_.Remove(task.position); break;
    case Wait::HeldTimer: heldTimers_.Remove(task.position); break;
    case Wait::DueTimer: dueTimers_.Remove(task.position); break;
    case Wait::Listening: listeners_.Remove(task.position); break;
    case Wait::Woken: woken_[task.position] = kNone; break;
  }
  task.wait = Wait::None;
  // A needless store would stall the load of `function`, which shares its word.
  if (task.isDue) task.isDue = false;
}

PassQueue& Core::QueueOf(Wait pass) {
  switch (pass) {
    case Wait::Frame: return frameQueue_;
    case Wait::FixedUpdate: return fixedQueue_;
    case Wait::EndOfFrame: return endQueue_;
    default: return conditionQueue_;
  }
}

TimerWheel& Core::WheelOf(Wait wheel) {
  switch (wheel) {
    case Wait::FrameTimer: return frameTimers_;
    case Wait::ScaledTimer: return scaledTimers_;
    default: return realtimeTimers_;
  }
}

}  // namespace mn::detail
