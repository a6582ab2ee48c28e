#include <utility>

#include "core.hpp"

namespace mn::detail {

void Core::Drive(Run& run, Index id, Action action) {
  const Index root = run.root = tasks_.RootOf(id);
  const Task& coroutine = tasks_[root];
  const std::size_t outerStarting = starting_.size();
  while (action != Action::Return) {
    if (coroutine.stopping || (action == Action::Finish && id == root)) {
      starting_.resize(outerStarting);
      const Status unfailed = coroutine.stopping ? Status::Stopped : Status::Done;
      End(run, root, run.error ? Status::Failed : unfailed);
      break;
    }
    const Task& task = tasks_[id];
    switch (action) {
      case Action::Resume: action = ResumeRoutine(run, id); break;
      case Action::BeginWait:
        tasks_[id].awaits = run.awaits;
        action = BeginWait(run, id, run.request);
        break;
      case Action::AlreadyOver:
        action = task.isRoutine && !task.awaits ? YieldAnyway(run, id) : Action::Over;
        break;
      case Action::Over:
        if (task.queued) {
          action = EndLockWait(run, id);
        } else {
          action = task.isRoutine ? ResumeRoutine(run, id) : Action::Finish;
        }
        break;
      case Action::Finish: action = ReportToParent(run, id); break;
      case Action::Suspend: action = BeginNextBranch(run, id, outerStarting); break;
      case Action::Return: break;
    }
  }
  run.root = kNone;
  run.request.kind = Request::Kind::NextFrame;
  run.interrupted = false;
}

Core::Action Core::ResumeRoutine(Run& run, Index id) {
  run.ownTurn = {tasks_[id].block, id, tasks_[id].function};
  run.request.kind = Request::Kind::NextFrame;
  return AfterStep(functions_.ResumerOf(run.ownTurn.callee)(run, &run.ownTurn, &run.ownTurn + 1));
}

Core::Action Core::BeginChildren(Index& id, const Request& request) {
  const bool isRoutine = request.kind == Request::Kind::Routine;
  if (!isRoutine && request.count == 0) return Action::AlreadyOver;
  tasks_[id].starting = true;
  starting_.push_back(id);
  if (!isRoutine) {
    tasks_.BeginGroup(id, request);
    return Action::Suspend;
  }
  id = tasks_.AddChild(id);
  GiveRoutine(id, std::exchange(*static_cast<RoutineRef*>(request.object), {}));
  return Action::Resume;
}

Core::Action Core::BeginNextBranch(Run& run, Index& id, std::size_t outerStarting) {
  for (; starting_.size() > outerStarting; starting_.pop_back()) {
    const Index parent = starting_.back();
    if (tasks_[parent].wait == Wait::Group) {
      GroupState& group = tasks_.GroupOf(parent);
      if (group.begun < group.count) {
        const Request request = group.branchAt(run, group.branches, group.begun++);
        id = tasks_.AddChild(parent);
        if (request.kind != Request::Kind::Routine) return BeginWait(run, id, request);
        GiveRoutine(id, std::exchange(*static_cast<RoutineRef*>(request.object), {}));
        return Action::Resume;
      }
    }
    tasks_[parent].starting = false;
  }
  return Action::Return;
}

// co_yield always suspends. An exception waits out the frame in a child of its own, which then throws it.
Core::Action Core::YieldAnyway(Run& run, Index id) {
  if (run.error) {
    id = tasks_.AddChild(id);
    tasks_[id].status = Status::Failed;
    tasks_[id].failure = failures_.Add(std::exchange(run.error, nullptr));
  }
  WaitForNextFrame(id);
  return Action::Suspend;
}

Core::Action Core::ReportToParent(Run& run, Index& id) {
  if (tasks_[id].status == Status::Failed) run.error = TakeFailure(id);
  DestroyFrame(id);

  const Index parentId = tasks_[id].parent;
  Task& parent = tasks_[parentId];
  const GroupState* group = parent.wait == Wait::Group ? &tasks_.GroupOf(parentId) : nullptr;
  const bool needsAll = group != nullptr && group->kind == Request::Kind::All;
  // The branches of a race are all still there when the first ends.
  if (group != nullptr && !needsAll) run.winner = tasks_.BranchIndex(id);

  const EndedRoutine ended = TakeBlock(id);
  RemoveTask(id);
  id = parentId;
  if (ended.block != nullptr) {
    const bool givesResult = group == nullptr || group->kind == Request::Kind::Timeout;
    if (givesResult && parent.awaits && !run.error && ended.type->destroyResult != nullptr) {
      run.child = ended;
    } else {
      FreeRoutine(ended);
    }
  }

  if (needsAll && !run.error && (group->first != kNone || group->begun < group->count))
    return Action::Suspend;
  if (group != nullptr) StopChildren(id);
  if (!parent.starting) return Action::Over;
  parent.starting = false;
  starting_.pop_back();
  return Action::AlreadyOver;
}

void Core::GiveRoutine(Index id, RoutineRef routine) {
  Task& task = tasks_[id];
  task.block = routine.block;
  task.function = functions_.Intern(routine);
  task.isRoutine = true;
}

void Core::DestroyFrame(Index id) {
  Task& task = tasks_[id];
  if (!task.isRoutine) return;
  task.isRoutine = false;
  functions_.Type(task.function).destroyFrame(task.block);
}

EndedRoutine Core::TakeBlock(Index id) {
  Task& task = tasks_[id];
  if (task.block == nullptr) return {};
  const EndedRoutine ended{{&functions_.Type(task.function), std::exchange(task.block, nullptr)},
                           reservations_.IsReserved(id)};
  if (ended.isReserved) reservations_.blocks.push_back({id, ended});
  return ended;
}

void Core::RemoveTask(Index id) {
  tasks_.Remove(id);
  RecycleRow(id);
}

void Core::RecycleRow(Index id) {
  if (reservations_.IsReserved(id)) {
    reservations_.rows.push_back(id);
  } else {
    tasks_.Recycle(id);
  }
}

std::exception_ptr Core::TakeFailure(Index id) {
  Task& task = tasks_[id];
  const Index failure = task.failure;
  task.status = Status::Stopped;
  task.block = nullptr;
  failures_.Remove(failure);
  return std::exchange(failures_[failure], nullptr);
}

// Leaves `top` waiting on nothing. Children go before their parents, and branches from left to right.
void Core::StopChildren(Index top) {
  for (Index id = top;;) {
    while (const Index child = tasks_.FirstChild(id)) id = child;
    CancelWait(id);
    if (id == top) return;

    if (tasks_[id].status == Status::Failed) TakeFailure(id);
    DestroyFrame(id);
    const EndedRoutine stopped = TakeBlock(id);
    const Index parent = tasks_[id].parent;
    RemoveTask(std::exchange(id, parent));
    if (stopped.block != nullptr) FreeRoutine(stopped);
  }
}

}  // namespace mn::detail
