// A branch can be over some passes before its turn comes. Its group is told at once, so that the losers of a
// WhenAny take no step meanwhile. No user code runs here: the losers are stopped at the winner's turn.
#include "core.hpp"

namespace mn::detail {

// A group that this completes may be a branch itself.
void Core::MarkOver(Index branch) {
  while (!tasks_[branch].isOver) {
    tasks_[branch].isOver = true;
    const Index parent = tasks_[branch].parent;
    GroupState& group = tasks_.GroupOf(parent);
    if (group.needed == 0) return;
    if (--group.needed != 0) return;
    // The routine of a WithTimeout keeps its turn in the frame in which the time runs out.
    const bool isTimeUp = group.kind == Request::Kind::Timeout && tasks_[branch].order != 0;
    if (group.kind != Request::Kind::All && !isTimeUp) RetireLosers(branch);
    if (!tasks_.IsPlainBranch(parent)) return;
    branch = parent;
  }
}

// For a queue that has just admitted the turns of its pass.
void Core::MarkTurnsOver(PassQueue& queue) {
  if (!queue.TakePlainBranches()) return;
  for (std::size_t position = 0; position < queue.Admitted(); ++position) {
    const Turn turn = queue[position];
    if (turn.task == kNone || turn.callee != kNone || !tasks_.IsPlainBranch(turn.task)) continue;
    if (IsPaused(tasks_.RootOf(turn.task))) {
      queue.NotePlainBranch();
    } else {
      MarkOver(turn.task);
    }
  }
}

void Core::RetireLosers(Index winner) {
  const Index top = tasks_[winner].parent;
  for (Index id = tasks_.FirstChild(top); id != kNone;) {
    Task& task = tasks_[id];
    if (id == winner || task.HasLost()) {
      id = tasks_.Beyond(id, top);
      continue;
    }
    task.stopping = true;
    // It may be the very routine that the frame pass is running.
    if (task.wait == Wait::Frame) LeaveFramePass();
    if (task.wait != Wait::Child && task.wait != Wait::Group) CancelWait(id);
    id = tasks_.Following(id, top);
  }
}

}  // namespace mn::detail
