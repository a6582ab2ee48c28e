// FastForward. The waits of the coroutines that it runs stay in the scheduler's own queues. Each of its
// frames brings their timers nearer, and gives those that are due their turns, in the order of a real frame.
#include <algorithm>
#include <cmath>
#include <limits>

#include "core.hpp"

namespace mn::detail {

class Skipper {
 public:
  Skipper(Core& core, Index root) : core_(core), root_(root) {
    skip_.time = core.time;
    skip_.time.clock.timeScale = 1;
    skip_.time.clock.maximumDeltaTime = std::numeric_limits<double>::infinity();
    core_.skip_ = &skip_;
  }
  Skipper(const Skipper&) = delete;
  Skipper& operator=(const Skipper&) = delete;
  ~Skipper() { core_.skip_ = nullptr; }

  /// Returns whether the coroutine has ended.
  bool RunFrames(double dt) {
    constexpr double kLongest = 600;
    Run run(core_);
    while (core_.StatusOf(root_) == Status::Running && skip_.elapsed < kLongest - 1e-6) {
      core_.DeliverCompletions();
      FindLeaves();
      if (std::none_of(leaves_.begin(), leaves_.end(), [this](Index id) { return GoesOnAlone(id); })) break;
      RunFrame(run, std::min(dt, kLongest));
      core_.FailStarved();
    }
    return tasks_[root_].status != Status::Running;
  }

 private:
  struct Due {
    Index task;
    double overdue;
  };
  using Turns = PooledVector<Due>;

  /// Of the coroutine, and of those that it waits on.
  void FindLeaves() {
    skip_.roots.Reserve(tasks_.End());
    for (const Index root : roots_) skip_.roots.Erase(root);
    roots_.clear();
    leaves_.clear();
    AddRoot(root_);
    // NOLINTNEXTLINE(modernize-loop-convert): it grows meanwhile.
    for (std::size_t next = 0; next < roots_.size(); ++next) {
      const Index root = roots_[next];
      for (Index id = root; id != kNone; id = tasks_.Following(id, root)) {
        if (tasks_.FirstChild(id) == kNone) leaves_.push_back(id);
        if (tasks_[id].wait != Wait::Listening) continue;
        const Listener& listener = core_.listeners_[tasks_[id].position];
        if (!listener.onSignal) AddRoot(listener.source);
      }
    }
  }

  void AddRoot(Index root) {
    if (skip_.roots.Contains(root) || core_.StatusOf(root) != Status::Running) return;
    roots_.push_back(root);
    skip_.roots.Insert(root);
  }

  /// A lock is released by others. Of a condition that cannot be known.
  bool GoesOnAlone(Index id) const {
    const Task& task = tasks_[id];
    if (task.wait == Wait::OwnersTimer && std::isinf(core_.owners_.RemainderOf(task.position))) return false;
    if (Core::IsTimer(task.wait) && task.wait != Wait::OwnersTimer &&
        std::isinf(core_.WheelOf(task.wait).At(task.position).deadline))
      return false;
    if (Core::IsTimer(task.wait)) return !task.queued;
    return task.wait != Wait::None && task.wait != Wait::Listening && task.wait != Wait::Completing;
  }

  void RunFrame(Run& run, double dt) {
    skip_.time.BeginFrame(dt);
    Accumulate(skip_.elapsed, error_, dt);
    frames_.clear();
    timers_.clear();
    conditions_.clear();
    for (const Index id : leaves_) {
      const Wait wait = tasks_[id].wait;
      if (wait == Wait::Frame) Add(frames_, id);
      if (wait == Wait::Condition) Add(conditions_, id);
      if (wait == Wait::DueTimer) Add(timers_, id, core_.dueTimers_.Entries()[tasks_[id].position].overdue);
      if (Core::IsTimer(wait) && !tasks_[id].queued) Hasten(id, dt);
    }
    Settle(frames_);
    Settle(timers_);

    while (skip_.time.BeginFixedStep()) {
      RunPlainPass(run, Wait::FixedUpdate);
      skip_.time.EndFixedStep();
    }
    TakeTurns(run, frames_);
    TakeTurns(run, timers_);
    RunConditionPass(run);
    RunPlainPass(run, Wait::EndOfFrame);
  }

  void Add(Turns& turns, Index id, double overdue = 0) {
    turns.push_back({id, overdue});
    tasks_[id].isDue = true;
  }

  void Hasten(Index id, double dt) {
    auto [timer, wheel] = core_.TakeTimer(id);
    timer.deadline -= wheel == Wait::FrameTimer ? 1 : dt;
    const double overdue = core_.NowOn(wheel, id) - timer.deadline;
    core_.AddTimer(wheel, timer);
    if (overdue + static_cast<double>(timer.slack) < 0 || tasks_[id].wait == Wait::None) return;
    wheel == Wait::FrameTimer ? Add(frames_, id) : Add(timers_, id, std::max(overdue, 0.0));
  }

  void Sort(Turns& turns) const {
    // One that has lost a race may be gone.
    turns.erase(std::remove_if(turns.begin(), turns.end(),
                               [this](const Due& due) { return !tasks_[due.task].isDue; }),
                turns.end());
    std::sort(turns.begin(), turns.end(), [this](const Due& a, const Due& b) {
      if (Lateness(a.overdue) != Lateness(b.overdue)) return Lateness(a.overdue) > Lateness(b.overdue);
      return tasks_.Precedes(a.task, b.task);
    });
  }

  /// These waits are over as of now.
  void Settle(Turns& turns) {
    Sort(turns);
    for (const Due& due : turns) {
      if (tasks_[due.task].isDue) core_.MarkOverIfPlain(due.task);
    }
  }

  void TakeTurns(Run& run, const Turns& turns) {
    for (const Due& due : turns) {
      if (!tasks_[due.task].isDue) continue;
      tasks_[due.task].isDue = false;
      run.overshoot = due.overdue;
      if (tasks_[due.task].wait == Wait::Condition) {
        core_.JudgeCondition(run, core_.conditionQueue_.Find(due.task));
      } else {
        core_.TakeTurn(run, due.task);
      }
    }
  }

  /// With those that have been notified in this frame.
  void RunConditionPass(Run& run) {
    FindLeaves();
    PassQueue& queue = core_.conditionQueue_;
    for (const Index id : leaves_) {
      if (tasks_[id].wait == Wait::Condition && !tasks_[id].isDue && queue[queue.Find(id)].callee == kNone)
        Add(conditions_, id);
    }
    Sort(conditions_);
    TakeTurns(run, conditions_);
  }

  void RunPlainPass(Run& run, Wait pass) {
    if (core_.QueueOf(pass).IsEmpty()) return;
    FindLeaves();
    plain_.clear();
    for (const Index id : leaves_) {
      if (tasks_[id].wait == pass) Add(plain_, id);
    }
    Settle(plain_);
    TakeTurns(run, plain_);
  }

  Core& core_;
  TaskTree& tasks_ = core_.tasks_;
  Index root_;
  Skipping skip_;
  double error_ = 0;
  PooledVector<Index> roots_;
  PooledVector<Index> leaves_;
  Turns frames_;
  Turns timers_;
  Turns conditions_;
  Turns plain_;
};

Refusal Handle::TryFastForward(double dt, bool& hasEnded, std::exception_ptr& ofHandler) const {
  if (!(dt > 0) || std::isinf(dt)) return "the dt of FastForward must be finite and more than 0";
  if (core_ == nullptr) return nullptr;
  if (core_->IsBusy()) return "FastForward can be called only between frames";
  // The script may drop this handle.
  const Handle kept = *this;
  hasEnded = Skipper(*kept.core_, kept.task_).RunFrames(dt);
  ofHandler = kept.core_->TakeDeferredError();
  return nullptr;
}

}  // namespace mn::detail
