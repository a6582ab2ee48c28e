// Describe() and Inspect() for coroutines.
#include <algorithm>

#include "../schedule/core.hpp"
#include "describing.hpp"

namespace mn::detail {
namespace {

WaitingFor KindOfTimer(Wait wheel) {
  if (wheel == Wait::FrameTimer) return WaitingFor::Frames;
  return wheel == Wait::ScaledTimer ? WaitingFor::Seconds : WaitingFor::RealtimeSeconds;
}

std::string Format(const CoroutineInfo& coroutine, int indent) {
  std::string heading = coroutine.owner;
  if (coroutine.status == Status::Paused) heading += heading.empty() ? "paused" : ", paused";
  switch (coroutine.status) {
    case Status::Running:
    case Status::Paused:
      if (heading.empty()) return FormatStack(coroutine.stack, indent);
      return std::string(2 * static_cast<std::size_t>(indent), ' ') + heading + ":\n" +
             FormatStack(coroutine.stack, indent + 1);
    case Status::Done: return "done\n";
    case Status::Stopped: return "stopped\n";
    case Status::Failed: break;
  }
  return "failed\n";
}

}  // namespace

class Inspector {
 public:
  explicit Inspector(Core& core) : core_(core) {}

  CoroutineInfo Inspect(Index root, GuardedPrint print);
  std::vector<CoroutineInfo> InspectAll(GuardedPrint print);

 private:
  void DescribeWait(Index id, FrameInfo& row);

  Core& core_;
  TaskTree& tasks_ = core_.tasks_;
  const FunctionTable& functions_ = core_.functions_;
};

void Inspector::DescribeWait(Index id, FrameInfo& row) {
  const Task& task = tasks_[id];
  switch (task.wait) {
    case Wait::None:
      if (task.doomed) row.wait = WaitingFor::Event;
      break;
    case Wait::Child: row.wait = WaitingFor::Child; break;
    case Wait::Group:
      row.wait = tasks_.GroupOf(id).kind == Request::Kind::All ? WaitingFor::All : WaitingFor::Any;
      break;
    case Wait::Frame:
      row.wait = WaitingFor::Frames;
      row.remaining = 1;
      break;
    case Wait::FixedUpdate: row.wait = WaitingFor::FixedUpdate; break;
    case Wait::EndOfFrame: row.wait = WaitingFor::EndOfFrame; break;
    case Wait::Condition:
      row.wait = core_.conditionQueue_[core_.conditionQueue_.Find(id)].callee != kNone ? WaitingFor::Condition
                                                                                       : WaitingFor::ItsTurn;
      break;
    case Wait::FrameTimer:
    case Wait::ScaledTimer:
    case Wait::RealtimeTimer:
      row.wait = KindOfTimer(task.wait);
      row.remaining = core_.WheelOf(task.wait).At(task.position).deadline - core_.WheelOf(task.wait).Now();
      break;
    case Wait::OwnersTimer:
      row.wait = WaitingFor::Seconds;
      row.remaining = core_.owners_.RemainderOf(task.position);
      break;
    case Wait::Completing: row.wait = WaitingFor::Completion; break;
    case Wait::HeldTimer:
      row.wait = KindOfTimer(core_.heldTimers_[task.position].wheel);
      row.remaining = core_.heldTimers_[task.position].remaining.deadline;
      break;
    case Wait::Listening: {
      const Listener& listener = core_.listeners_[task.position];
      row.wait = listener.onSignal ? WaitingFor::Signal : WaitingFor::Coroutine;
      if (task.reads) row.wait = WaitingFor::Event;
      if (!listener.onSignal) row.waitingOn = functions_.Name(tasks_[listener.source].function);
      break;
    }
    case Wait::DueTimer:
    case Wait::Notified:
    case Wait::Woken: row.wait = WaitingFor::ItsTurn; break;
  }
  if (task.queued && row.wait == WaitingFor::Seconds) {
    row.wait = WaitingFor::Lock;
    row.waitingOn = core_.locks_[task.holder].id->Text();
  }
}

CoroutineInfo Inspector::Inspect(Index root, GuardedPrint print) {
  CoroutineInfo coroutine{core_.StatusOf(root), {}, {}};
  if (tasks_[root].status != Status::Running || core_.frozen_) return coroutine;
  coroutine.owner = core_.owners_.NameOf(core_.OwnerOf(root));
  std::vector<Index> callers;
  for (Index id = root; id != kNone; id = tasks_.Following(id, root)) {
    const Task& task = tasks_[id];
    while (id != root && callers.back() != task.parent) callers.pop_back();
    const auto depth = static_cast<int>(callers.size());
    callers.push_back(id);

    const std::size_t first = coroutine.stack.size();
    if (task.isRoutine) {
      const Shape& shape = functions_[task.function].type->shape;
      AppendFrame(shape, task.block, StateOf(shape, task.block), depth, print, coroutine.stack);
      coroutine.stack[first].function = functions_[task.function].id.name;
    } else {
      coroutine.stack.emplace_back().depth = depth;
    }
    // One that is running in the frame pass has not given up its turn.
    if (coroutine.stack[first].state != kRunning) DescribeWait(id, coroutine.stack[first]);
  }
  return coroutine;
}

std::vector<CoroutineInfo> Inspector::InspectAll(GuardedPrint print) {
  std::vector<Index> roots;
  core_.ForEachRunning([&](Index id) { roots.push_back(id); });
  std::sort(roots.begin(), roots.end(),
            [this](Index a, Index b) { return tasks_[a].order < tasks_[b].order; });
  std::vector<CoroutineInfo> coroutines;
  coroutines.reserve(roots.size());
  for (const Index root : roots) coroutines.push_back(Inspect(root, print));
  return coroutines;
}

CoroutineInfo Inspection::Of(const Handle& coroutine, GuardedPrint print) {
  return coroutine.core_ != nullptr ? Inspector(*coroutine.core_).Inspect(coroutine.task_, print)
                                    : CoroutineInfo();
}

std::vector<CoroutineInfo> Inspection::Of(const Scheduler& scheduler, GuardedPrint print) {
  return Inspector(*scheduler.core_).InspectAll(print);
}

std::string Handle::DescribeWith(GuardedPrint print) const { return Format(Inspection::Of(*this, print), 0); }

}  // namespace mn::detail

std::string mn::Scheduler::DescribeWith(detail::GuardedPrint print) const {
  std::string text = "frame " + std::to_string(Time().frameCount) + ", " + std::to_string(Count()) +
                     (Count() == 1 ? " coroutine\n" : " coroutines\n");
  for (const CoroutineInfo& coroutine : detail::Inspector(*core_).InspectAll(print))
    text += detail::Format(coroutine, 1);
  return text;
}
