#include <algorithm>
#include <utility>

#include "core.hpp"

namespace mn::detail {

Refusal Core::Call(Scheduler::FrameCall call, double dt) {
  using FrameCall = Scheduler::FrameCall;
  if (IsRunningUserCode()) return "a scheduler's frame cannot be run from its own coroutines or callbacks";
  switch (call) {
    case FrameCall::Tick:
      if (IsInFrame()) return "Tick needs the frame before it to have ended";
      Tick(dt);
      break;
    case FrameCall::BeginFrame:
      if (IsInFrame()) return "BeginFrame needs the frame before it to have ended";
      BeginFrame(dt);
      break;
    case FrameCall::BeginFixedStep:
      if (phase_ != Phase::Begun) return "BeginFixedStep must follow BeginFrame or EndFixedStep";
      BeginFixedStep();
      break;
    case FrameCall::EndFixedStep:
      if (phase_ != Phase::FixedStep) return "EndFixedStep must follow a BeginFixedStep that returned true";
      EndFixedStep();
      break;
    case FrameCall::RunUpdate:
      if (phase_ != Phase::Begun) return "RunUpdate must come once after BeginFrame, outside a fixed step";
      RunUpdate();
      break;
    case FrameCall::EndFrame:
      if (phase_ != Phase::Updated) return "EndFrame must follow RunUpdate";
      EndFrame();
      break;
  }
  return nullptr;
}

bool Core::IsRunningUserCode() const {
  for (const Run* run = runtime_.innermostRun(); run != nullptr; run = run->outer) {
    if (&run->core == this) return true;
  }
  return false;
}

void Core::DeferError(std::exception_ptr error) {
  if (!deferredError_) deferredError_ = std::move(error);
}

void Core::Tick(double dt) {
  BeginFrame(dt);
  Announce(FrameMoment::Begun);
  while (BeginFixedStep()) {
    Announce(FrameMoment::FixedUpdate);
    EndFixedStep();
  }
  Announce(FrameMoment::Update);
  RunUpdate();
  Announce(FrameMoment::LateUpdate);
  EndFrame();
}

void Core::Announce(FrameMoment moment) {
  if (scene != nullptr) scene->announce(scheduler_, moment);
}

// RunUpdate's passes are settled here, which is what keeps waits that begin in this frame out of them.
void Core::BeginFrame(double dt) {
  time.BeginFrame(dt);
  budget.BeginFrame();
  startedBeforeFrame_ = started_;
  nextFrameTurn_ = 0;

  // Before the wheels move, so that this frame counts for the waits that are let go.
  if (owners_.AreExtended()) {
    while (const Index owner = owners_.EndPause(time.clock.unscaledTime)) ApplyOwnerPause(owner);
  }
  DeliverCompletions();
  frameTimers_.Advance(static_cast<double>(time.clock.frameCount),
                       [this](const Timer& timer) { WaitForNextFrame(timer.task); });
  const bool hasBranches = CollectDueTimers();
  dueTimers_.Admit();
  frameQueue_.Admit(resumeOrder == ResumeOrder::ByFunction ? &functions_ : nullptr);
  conditionQueue_.Admit();
  tasks_.KeepGroups();
  phase_ = Phase::Begun;

  // These waits are all over as of now. Of two in one race, the one whose turn comes first wins.
  MarkTurnsOver(frameQueue_);
  if (!hasBranches) return;
  for (const DueTimers::Entry& timer : dueTimers_.Entries()) {
    if (timer.task != kNone) MarkOverIfPlain(timer.task);
  }
}

// Returns whether any is a plain branch.
bool Core::CollectDueTimers() {
  bool hasBranches = false;
  const auto take = [&](const Timer& timer, double now) {
    if (tasks_[timer.task].queued) {
      AddTurn(Wait::Condition, {nullptr, timer.task});
    } else {
      hasBranches = hasBranches || !tasks_[timer.task].isRoutine;
      dueTimers_.Add(timer.task, std::max(now - timer.deadline, 0.0));
    }
  };
  const Clock& clock = time.clock;
  scaledTimers_.Advance(clock.time, [&](const Timer& timer) { take(timer, clock.time); });
  realtimeTimers_.Advance(clock.unscaledTime, [&](const Timer& timer) { take(timer, clock.unscaledTime); });
  if (owners_.HaveClocks()) owners_.Advance(clock.deltaTime, take);
  return hasBranches;
}

bool Core::BeginFixedStep() {
  if (time.BeginFixedStep()) phase_ = Phase::FixedStep;
  return phase_ == Phase::FixedStep;
}

void Core::EndFixedStep() {
  RunPlainPass(fixedQueue_);
  time.EndFixedStep();
  phase_ = Phase::Begun;
}

void Core::RunUpdate() {
  const bool isAnyDue = frameQueue_.Admitted() != 0 || !dueTimers_.Entries().empty() ||
                        conditionQueue_.Admitted() != 0 || !notified_.empty() || completions_.HaveNews();
  if (isAnyDue) RunUpdatePasses();
  tasks_.ReleaseGroups();
  phase_ = Phase::Updated;
}

void Core::RunUpdatePasses() {
  const FrameBudget::Spending spending(budget);
  Run run(*this);
  phase_ = Phase::Frames;
  RunFramePass(run);
  phase_ = Phase::Timers;
  RunTimerPass(run);
  phase_ = Phase::Conditions;
  DeliverCompletions();
  RunConditionPass(run);
}

void Core::EndFrame() {
  RunPlainPass(endQueue_);
  FailStarved();
  Announce(FrameMoment::Ended);
  phase_ = Phase::BetweenFrames;
  reservations_.Reclaim();
}

// The hot loops. A routine that yields nullptr again keeps its turn, and its task is never looked at. They
// return at the first routine that does anything else, or with `turn` at the first that has no callee.
Step Core::StepRuns(Run& run, const Turn*& turn, const Turn* end) const {
  for (; turn != end && turn->callee != kNone; turn = run.turn + 1) {
    const Step step = functions_[turn->callee].resume(run, turn, end);
    if (step != Step::NextFrame) return step;
  }
  return Step::NextFrame;
}

Step Core::StepEach(Run& run, const Turn*& turn, const Turn* end) const {
  const Turn* at = turn;
  auto resume = functions_[at->callee].resume;
  while (at->callee != kNone) {
    // In a mixed crowd most of these calls are mispredicted, and cost less if the target is already at hand.
    // A turn's callee only ever changes to kNone.
    const Turn* const next = at + 1;
    const auto resumeNext = next != end ? functions_[next->callee].resume : nullptr;
    const Step step = resume(run, at, next);
    if (step != Step::NextFrame) return step;
    at = next;
    resume = resumeNext;
    if (at == end) break;
  }
  turn = at;
  return Step::NextFrame;
}

void Core::RunFramePass(Run& run) {
  const std::size_t count = frameQueue_.Admitted();
  const bool inRuns = frameQueue_.IsByFunction();
  framePass_ = &run;
  while (nextFrameTurn_ < count) {
    const Turn* const first = &frameQueue_[0];
    const Turn* const end = first + count;
    const Turn* turn = first + nextFrameTurn_;
    Step step = Step::NextFrame;
    if (profiler_ == nullptr) step = inRuns ? StepRuns(run, turn, end) : StepEach(run, turn, end);
    if (step != Step::NextFrame) {
      LeaveFramePass();
      Drive(run, run.ownTurn.task, AfterStep(step));
      ResumeWoken(run);
      continue;
    }
    run.turn = &run.ownTurn;
    const auto position = static_cast<Index>(turn - first);
    nextFrameTurn_ = position + 1;
    if (turn != end && turn->task != kNone) {
      tasks_[turn->task].position = position;
      TakeTurn(run, turn->task);
    }
  }
  framePass_ = nullptr;
}

// Takes the routine that the frame pass is running out of the queue, and makes it come back to the pass when
// it suspends. After this the tables are up to date, and the queue may move.
void Core::LeaveFramePass() {
  if (framePass_ == nullptr || framePass_->turn == &framePass_->ownTurn) return;
  Run& run = *framePass_;
  const auto position = static_cast<std::size_t>(run.turn - &frameQueue_[0]);
  run.ownTurn = *run.turn;
  run.turn = &run.ownTurn;
  run.root = tasks_.RootOf(run.ownTurn.task);
  run.interrupted = true;
  tasks_[run.ownTurn.task].wait = Wait::None;
  frameQueue_.RemoveAt(position);
  nextFrameTurn_ = position + 1;
}

void Core::RunTimerPass(Run& run) {
  constexpr std::size_t kAhead = 4;
  const auto& timers = dueTimers_.Entries();
  for (std::size_t position = 0; position < timers.size(); ++position) {
    // Sleepers have left the cache.
    if (position + (2 * kAhead) < timers.size()) {
      tasks_.Prefetch(timers[position + (2 * kAhead)].task);
      MN_DETAIL_PREFETCH(tasks_[timers[position + kAhead].task].block);
    }
    const DueTimers::Entry& timer = timers[position];
    if (timer.task == kNone) continue;
    run.overshoot = timer.overdue;
    TakeTurn(run, timer.task);
  }
}

// Goes through the queue and the notified together. One that is notified after its place has gone by waits
// for the next frame.
void Core::RunConditionPass(Run& run) {
  const std::size_t count = conditionQueue_.Admitted();
  Place reached;
  for (std::size_t position = 0;;) {
    while (position < count && conditionQueue_[position].task == kNone) ++position;
    if (position < count) {
      const Place place = tasks_.PlaceOf(conditionQueue_[position].task);
      if (notified_.empty() || tasks_.Precedes(place, notified_.front().place)) {
        reached = place;
        JudgeCondition(run, position++);
        continue;
      }
    }
    if (notified_.empty()) return;

    std::pop_heap(notified_.begin(), notified_.end(), Later());
    const Notified next = notified_.back();
    notified_.pop_back();
    if (tasks_[next.task].wait != Wait::Notified) continue;
    if (tasks_.Precedes(next.place, reached) || IsPaused(tasks_.RootOf(next.task))) {
      Notify(next.task, false);
    } else {
      reached = next.place;
      TakeTurn(run, next.task);
    }
  }
}

void Core::JudgeCondition(Run& run, std::size_t position) {
  const Turn turn = conditionQueue_[position];
  const Index root = tasks_.RootOf(turn.task);
  if (IsPaused(root)) return;
  if (turn.callee != kNone) {
    const Condition& condition = conditions_[turn.callee];
    run.root = root;
    const bool over = condition.isOver(run, condition.object);
    run.root = kNone;
    if (!over && !tasks_[root].stopping) return;
  }
  tasks_[turn.task].position = static_cast<Index>(position);
  CancelWait(turn.task);
  Drive(run, turn.task, Action::Over);
  ResumeWoken(run);
}

void Core::RunPlainPass(PassQueue& queue) {
  if (queue.IsEmpty()) return;
  queue.Admit();
  MarkTurnsOver(queue);
  const FrameBudget::Spending spending(budget);
  Run run(*this);
  for (Index position = 0; position < queue.Admitted(); ++position) {
    if (const Index id = queue[position].task) {
      tasks_[id].position = position;
      TakeTurn(run, id);
    }
  }
}

// A task that is paused stays where it is.
void Core::TakeTurn(Run& run, Index id) {
  if (IsPaused(tasks_.RootOf(id))) return;
  CancelWait(id);
  Drive(run, id, Action::Over);
  if (!woken_.empty()) ResumeWoken(run);
}

}  // namespace mn::detail
