#include <algorithm>
#include <utility>

#include "core.hpp"

namespace mn::detail {

void Core::Drive(Run& run, Index id, Action action) {
  const Index root = run.root = tasks_.RootOf(id);
  const Task& coroutine = tasks_[root];
  const std::size_t outerStarting = starting_.size();
  while (action != Action::Return) {
    const bool isEnding = coroutine.stopping || coroutine.starved || coroutine.doomed;
    if (run.error && action == Action::Finish && tasks_[id].isRoutine)
      trails_.Extend(run.trail, tasks_[id].function, run.thrownIn);
    if (run.handed.block != nullptr && (isEnding || action != Action::BeginWait || tasks_[id].HasLost()))
      KeepUnstarted(run, id, action);
    if (isEnding || (action == Action::Finish && id == root)) {
      starting_.resize(outerStarting);
      const Status unfailed = isEnding ? Status::Stopped : Status::Done;
      End(run, root, run.error ? Status::Failed : unfailed);
      break;
    }
    const Task& task = tasks_[id];
    if (task.HasLost() && action != Action::Suspend) {
      action = HaltLoser(run, id, action, outerStarting);
      continue;
    }
    switch (action) {
      case Action::Resume: action = ResumeRoutine(run, id); break;
      case Action::BeginWait:
        tasks_[id].awaits = run.awaits;
        run.readAtDepth = std::min(run.readAtDepth, starting_.size());
        action = BeginWait(run, id, run.request);
        break;
      case Action::AlreadyOver:
        action = task.isRoutine && !task.awaits ? YieldAnyway(run, id) : Action::Over;
        break;
      case Action::Over:
        action = task.guarded && task.isRoutine ? AskGuards(run, id, outerStarting) : GoOn(run, id);
        break;
      case Action::GoOn: action = GoOn(run, id); break;
      case Action::Finish: action = ReportToParent(run, id); break;
      case Action::Suspend:
        action = starting_.size() > outerStarting ? BeginNextBranch(run, id, outerStarting) : Action::Return;
        break;
      case Action::Return: break;
    }
  }
  run.root = kNone;
  run.request.kind = Request::Kind::NextFrame;
  run.interrupted = false;
  if (run.trail != kNone) trails_.Drop(run.trail);
  if (run.received) run.received = {};
  if (events_.HasIdle() || run.keeper != kNone) SettleIdleReadings(run, root);
}

inline Core::Action Core::GoOn(Run& run, Index id) {
  Task& task = tasks_[id];
  if (task.queued) return EndLockWait(run, id);
  if (task.keeps) task.keeps = false;  // As for `isDue` in CancelWait.
  if (task.reads) {
    task.reads = false;
    run.readAtDepth = starting_.size();
    Receive(run, id, events_.Take(id));
  }
  return task.isRoutine ? ResumeRoutine(run, id) : Action::Finish;
}

// The outermost CancelIf that says so wins. An exception that was on its way to the routine goes on from
// there.
Core::Action Core::AskGuards(Run& run, Index& id, std::size_t outerStarting) {
  std::exception_ptr pending = std::exchange(run.error, nullptr);
  Index cancelled = kNone;
  for (Index top = tasks_.GuardAround(id); top != kNone && !tasks_[id].HasLost();
       top = tasks_.GuardAround(top)) {
    const GroupState& group = tasks_.GroupOf(top);
    const Request condition = group.branchAt(run, group.branches, 0, Request::BranchCall::Begin);
    if (condition.isOver(run, condition.object)) cancelled = top;
    if (run.error && !pending) pending = run.error;
  }
  run.error = std::move(pending);
  if (cancelled == kNone || tasks_[id].HasLost()) return Action::GoOn;

  if (run.child.block != nullptr) FreeRoutine(std::exchange(run.child, {}));
  id = tasks_.FirstChild(cancelled);
  RetireLosers(id);
  while (starting_.size() > outerStarting && tasks_[starting_.back()].HasLost()) starting_.pop_back();
  CancelWait(id);
  return Action::Finish;
}

// For a child that was handed over and will never start. As a task, it is destroyed just before its parent's
// locals, as a temporary would be.
void Core::KeepUnstarted(Run& run, Index id, Action action) {
  Index function = kNone;
  if (action != Action::BeginWait || !Fits([&] { function = ReserveTaskFor(run.request); })) {
    return DiscardRoutine(std::exchange(run.handed, {}));
  }
  const Index child = tasks_.AddChild(id);
  GiveRoutine(child, run.handed, function);
  tasks_[child].stopping = true;
}

inline Core::Action Core::ResumeRoutine(Run& run, Index id) {
  run.ownTurn = {tasks_[id].block, id, tasks_[id].function};
  run.request.kind = Request::Kind::NextFrame;
  if (MN_DETAIL_UNLIKELY(run.trail != kNone || profiler_ != nullptr)) return ResumeWatched(run, id);
  return AfterStep(functions_[run.ownTurn.callee].resume(run, &run.ownTurn, &run.ownTurn + 1));
}

// Gets the memory for a task that makes `request`, and returns the function of its routine, if it is one.
Index Core::ReserveTaskFor(const Request& request) {
  tasks_.ReserveOne();
  return request.kind == Request::Kind::Routine ? functions_.Intern(*static_cast<RoutineRef*>(request.object))
                                                : kNone;
}

Core::Action Core::BeginChildren(Index& id, const Request& request) {
  const bool isRoutine = request.kind == Request::Kind::Routine;
  if (!isRoutine && request.count == 0) return Action::AlreadyOver;
  Index function = kNone;
  const bool fits = Fits([&] {
    function = ReserveTaskFor(request);
    if (starting_.size() == starting_.capacity()) starting_.reserve((2 * starting_.size()) + 16);
    if (!isRoutine) tasks_.BeginGroup(id, request);
  });
  if (!fits) {
    tasks_.Starve(id);
    return Action::Suspend;
  }
  tasks_[id].starting = true;
  starting_.push_back(id);
  if (!isRoutine) return Action::Suspend;
  id = tasks_.AddChild(id);
  GiveRoutine(id, *static_cast<RoutineRef*>(request.object), function);
  return Action::Resume;
}

Core::Action Core::BeginNextBranch(Run& run, Index& id, std::size_t outerStarting) {
  for (; starting_.size() > outerStarting; starting_.pop_back()) {
    const Index parent = starting_.back();
    const GroupState* const group = tasks_[parent].wait == Wait::Group ? &tasks_.GroupOf(parent) : nullptr;
    if (group != nullptr && group->begun < group->count && group->needed != 0 && !tasks_[parent].HasLost()) {
      const Request request = group->branchAt(run, group->branches, group->begun, Request::BranchCall::Begin);
      Index function = kNone;
      if (!Fits([&] { function = ReserveTaskFor(request); })) {
        tasks_[run.root].starved = true;
        return Action::Suspend;
      }
      id = tasks_.AddChild(parent);
      if (function == kNone) return BeginWait(run, id, request);
      GiveRoutine(id, *static_cast<RoutineRef*>(request.object), function);
      return Action::Resume;
    }
    tasks_[parent].starting = false;
  }
  return Action::Return;
}

// co_yield always suspends. An exception waits out the frame in a child of its own, which then throws it.
Core::Action Core::YieldAnyway(Run& run, Index id) {
  if (run.error) {
    if (!Fits([this] { tasks_.ReserveOne(); }) || !Fits([this] { failures_.ReserveOne(); })) {
      tasks_.Starve(id);
      return Action::Suspend;
    }
    id = tasks_.AddChild(id);
    tasks_[id].status = Status::Failed;
    tasks_[id].failure = failures_.Add(std::exchange(run.error, nullptr));
    tasks_[id].trail = std::exchange(run.trail, kNone);
  }
  if (run.readAtDepth > starting_.size()) {
    tasks_[id].keeps = true;
    run.keeper = id;
  }
  WaitForNextFrame(id);
  return Action::Suspend;
}

Core::Action Core::ReportToParent(Run& run, Index& id) {
  if (tasks_[id].status == Status::Failed) {
    run.trail = std::exchange(tasks_[id].trail, kNone);
    run.error = TakeFailure(id);
  }
  if (tasks_.IsBranch(id)) MarkOver(id);
  DestroyFrame(id);

  const Index parentId = tasks_[id].parent;
  const Task& parent = tasks_[parentId];
  const GroupState* group = parent.wait == Wait::Group ? &tasks_.GroupOf(parentId) : nullptr;
  const bool isWanted = !run.error && (group != nullptr ? group->gathers : parent.awaits);
  const std::size_t branch = tasks_[id].order;

  const EndedRoutine ended = TakeBlock(id);
  const bool hasResult = functions_[tasks_[id].function].hasResult;
  RemoveTask(id);
  id = parentId;
  if (ended.block != nullptr) {
    if (isWanted && hasResult) {
      run.child = ended;
    } else {
      FreeRoutine(ended);
    }
  }
  if (group == nullptr) return EndChildren(id);

  if (isWanted) group->branchAt(run, group->branches, branch, Request::BranchCall::Gather);
  const bool needsMore =
      group->kind == Request::Kind::All && (group->first != kNone || group->begun < group->count);
  return needsMore && !run.error ? Action::Suspend : EndChildren(id);
}

// The wait of `id` on a child or a group is over.
Core::Action Core::EndChildren(Index id) {
  if (tasks_[id].doomed) tasks_.Reprieve(id);
  if (tasks_[id].wait == Wait::Group) StopChildren(id);
  if (!tasks_[id].starting) return Action::Over;
  tasks_[id].starting = false;
  starting_.pop_back();
  return Action::AlreadyOver;
}

// For a task that was running when its branch lost a race. As with a stop, it goes no further, but what it
// has thrown is not lost: the race ends with that.
Core::Action Core::HaltLoser(Run& run, Index& id, Action action, std::size_t outerStarting) {
  if (run.child.block != nullptr) FreeRoutine(std::exchange(run.child, {}));
  if (action == Action::Finish) {
    DestroyFrame(id);
    if (const EndedRoutine ended = TakeBlock(id); ended.block != nullptr) FreeRoutine(ended);
  }
  if (!run.error) return Action::Suspend;
  while (starting_.size() > outerStarting && tasks_[starting_.back()].HasLost()) starting_.pop_back();
  while (tasks_[id].HasLost()) id = tasks_[id].parent;
  return EndChildren(id);
}

void Core::GiveRoutine(Index id, RoutineRef& routine, Index function) {
  Task& task = tasks_[id];
  task.block = std::exchange(routine, {}).block;
  task.function = function & kMostFunctions;
  task.isRoutine = true;
}

void Core::DestroyFrame(Index id) {
  Task& task = tasks_[id];
  if (!task.isRoutine) return;
  task.isRoutine = false;
  functions_[task.function].type->destroyFrame(task.block);
}

EndedRoutine Core::TakeBlock(Index id) {
  Task& task = tasks_[id];
  if (task.block == nullptr) return {};
  const Function& function = functions_[task.function];
  const EndedRoutine ended{{std::exchange(task.block, nullptr), function.size, function.alignment},
                           function.destroyResult,
                           reservations_.IsReserved(id)};
  if (ended.isReserved) reservations_.RetireBlock(id, ended);
  return ended;
}

void Core::RemoveTask(Index id) {
  if (tasks_[id].reads) EndReading(id);
  tasks_.Remove(id);
  reservations_.ReleaseRow(id);
}

std::exception_ptr Core::TakeFailure(Index id) {
  Task& task = tasks_[id];
  const Index failure = task.failure;
  task.status = Status::Stopped;
  task.block = nullptr;
  if (failure == kNone) return nullptr;
  failures_.Remove(failure);
  return std::exchange(failures_[failure], nullptr);
}

// Leaves `top` waiting on nothing. Children go before their parents, and branches from left to right.
void Core::StopChildren(Index top) {
  for (Index id = top;;) {
    while (const Index child = tasks_.FirstChild(id)) id = child;
    CancelWait(id);
    if (id == top) return;

    if (tasks_[id].status == Status::Failed) {
      trails_.Drop(tasks_[id].trail);
      TakeFailure(id);
    }
    DestroyFrame(id);
    const EndedRoutine stopped = TakeBlock(id);
    const Index parent = tasks_[id].parent;
    RemoveTask(std::exchange(id, parent));
    if (stopped.block != nullptr) FreeRoutine(stopped);
  }
}

}  // namespace mn::detail
