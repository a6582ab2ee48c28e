// Puts a Staged into its scheduler. Nothing here can refuse it, and only destructors are the user's code.
#include <algorithm>

#include "../schedule/graves.hpp"
#include "scratch.hpp"
#include "staged.hpp"

namespace mn::detail::save {

class Installer {
 public:
  Installer(Core& core, Staged& staged) : core_(core), staged_(staged) {}

  std::vector<Index> Install() {
    RemovePresent();
    Reserve();
    const std::vector<Index> gone = ReplaceClocksAndOwners();
    AddTasks();
    Unless stop([this] {
      for (const StagedCoroutine& coroutine : staged_.coroutines) {
        if (coroutine.status == Status::Running) End(rows_[coroutine.firstTask]);
      }
    });
    JoinLocks();
    Bind();
    core_.ApplyHoldsWhileFrozen(!staged_.owners.empty());
    BeginWaits();
    stop.Keep();
    return gone;
  }

  static void Settle(Core& core, const std::vector<Index>& gone) {
    for (const Index owner : gone) {
      if (!core.owners_.Exists(owner)) core.CloseEventsOf(owner, false);
    }
    if (!core.owners_.AreExtended()) return;
    PooledVector<Index> tops;
    core.owners_.ForEach([&](Index owner) {
      const OwnerExtras& extras = core.owners_.ExtrasOf(owner);
      if (extras.parent == kNone && extras.children != kNone) tops.push_back(owner);
    });
    for (const Index top : tops) {
      if (core.owners_.Exists(top)) core.StopInactive(top);
      if (core.scene != nullptr && core.owners_.Exists(top))
        core.scene->switched(core.scheduler_, top, false);
    }
  }

 private:
  void End(Index root) {
    Run run(core_);
    run.root = root;
    core_.End(run, root, Status::Stopped);
  }

  // The latest first, since it may point into the frames of its starter.
  void RemovePresent() {
    std::vector<Core::Chosen> replaced;
    replaced.reserve(core_.count_);
    core_.ForEachRunning([&](Index id) {
      if (staged_.unsaved.Contains(core_.OwnerOf(id))) {
        kept_.push_back(id);
      } else {
        replaced.push_back({tasks_[id].order, id});
      }
    });
    if (!std::is_sorted(replaced.begin(), replaced.end())) std::sort(replaced.begin(), replaced.end());
    std::for_each(replaced.rbegin(), replaced.rend(),
                  [this](const Core::Chosen& chosen) { End(chosen.root); });
    // So that the loaded ones take their rows.
    Drain(core_.unpinned_, [this](Index root) {
      if (!HasBlock(tasks_[root]) && tasks_[root].status == Status::Stopped)
        return core_.RemoveIfUnwanted(root);
      postponed_.push_back(root);
    });
    for (const Index root : postponed_) core_.unpinned_.Insert(root);
  }

  Index Intern(const Function& function) { return core_.functions_.Intern({function.row.routine, nullptr}); }

  void Reserve() {
    tasks_.ReserveMore(staged_.tasks.size(), staged_.groups);
    core_.pins_.Reserve(tasks_.End());
    core_.unpinned_.Reserve(tasks_.End());
    core_.failures_.ReserveMore(staged_.failures.size());
    rows_.resize(staged_.tasks.size());
    std::vector<Index> order;
    order.reserve(staged_.order.size());
    for (const Function* function : staged_.order) order.push_back(Intern(*function));
    functions_.resize(staged_.catalog.StopCount());
    for (const StagedTask& task : staged_.tasks) {
      const Stop* const stop = task.frame.stop;
      if (stop == nullptr || functions_[stop->number] != kNone) continue;
      order.push_back(functions_[stop->number] = Intern(*stop->owner));
    }
    const auto firstKept = static_cast<std::ptrdiff_t>(order.size());
    for (const Index root : kept_) {
      for (Index id = root; id != kNone; id = tasks_.Following(id, root))
        order.push_back(tasks_[id].function);
    }
    const FunctionTable& table = core_.functions_;
    std::sort(order.begin() + firstKept, order.end(),
              [&](Index a, Index b) { return table[a].rank < table[b].rank; });
    core_.functions_.RankOnly(order);
    core_.frameQueue_.Unsort();
  }

  // The waits of the coroutines that stay keep what remained of them.
  std::vector<Index> ReplaceClocksAndOwners() {
    std::vector<Index> gone;
    core_.owners_.ForEach([&](Index owner) {
      if (HasId(owner) && !staged_.unsaved.Contains(owner)) gone.push_back(owner);
    });
    const Unless release([this] {
      for (const Index root : kept_) core_.ApplyPause(root);
    });
    for (const Index root : kept_) {
      for (Index id = root; id != kNone; id = tasks_.Following(id, root)) {
        if (!Core::IsTimer(tasks_[id].wait)) continue;
        auto [timer, wheel] = core_.TakeTimer(id);
        timer.deadline -= core_.NowOn(wheel, id);
        core_.HoldTimer(wheel, timer);
      }
    }
    const Clock& clock = staged_.time.clock;
    core_.owners_.Load(staged_.owners, staged_.lastId, staged_.unsaved,
                       clock.unscaledTime - core_.time.clock.unscaledTime);
    core_.time = staged_.time;
    core_.resumeOrder = staged_.resumeOrder;
    core_.frameTimers_.SetNow(static_cast<double>(clock.frameCount));
    core_.scaledTimers_.SetNow(clock.time);
    core_.realtimeTimers_.SetNow(clock.unscaledTime);
    core_.listeners_.SetFrame(clock.frameCount);
    core_.completions_.SetFrame(clock.frameCount);
    for (const auto& [owner, started, enabled] : staged_.behaviours)
      Internals::StateOf(*core_.BehaviourOf(owner)) = {enabled, enabled && core_.owners_[owner].isActive,
                                                       started, false};
    core_.NoteChange();
    core_.ApplyHoldsWhileFrozen(!staged_.owners.empty());
    return gone;
  }

  void AddTasks() noexcept {
    staged_.ownsFrames = false;
    for (const StagedCoroutine& coroutine : staged_.coroutines) {
      if (coroutine.status == Status::Stopped) continue;
      for (std::uint32_t number = coroutine.firstTask; number < coroutine.endTask; ++number) AddTask(number);
      const Index id = rows_[coroutine.firstTask];
      Task& root = tasks_[id];
      if (coroutine.status != Status::Running) {
        root.isRoutine = false;
        root.stopping = true;
        root.status = coroutine.status;
        core_.unpinned_.Insert(id);
        if (coroutine.status == Status::Failed) Fail(root, staged_.tasks[coroutine.firstTask]);
        continue;
      }
      root.paused = coroutine.paused;
      root.holder = coroutine.owner;
      AppendToRing(tasks_, core_.owners_[coroutine.owner].coroutines, id);
      ++core_.count_;
    }
  }

  void Fail(Task& task, const StagedTask& staged) {
    task.status = Status::Failed;
    task.failure = core_.failures_.Add(staged_.failures[staged.number]);
  }

  void AddTask(std::uint32_t number) {
    const StagedTask& staged = staged_.tasks[number];
    const Index id = rows_[number] =
        staged.parent == kNoNumber ? tasks_.AddRoot(++core_.started_) : AddChild(staged);
    Task& task = tasks_[id];
    if (const Stop* const stop = staged.frame.stop) {
      RoutineRef routine{stop->owner->row.routine, staged.frame.block};
      core_.GiveRoutine(id, routine, functions_[stop->number]);
    }
    task.awaits = staged.awaits;
    if (staged.parent == kNoNumber && staged.code != WaitCode::Group) return;
    task.stopping = staged.hasLost;
    task.isOver = staged.isOver;
    if (staged.isThrower) {
      Fail(task, staged);
      task.trail = kNone;
    }
    if (staged.code != WaitCode::Group) return;
    const GroupCalls& calls = *staged.awaited->row.group;
    Request request = Request::On(calls.kind, staged.object);
    request.gathers = calls.gathers;
    request.count = static_cast<Index>(calls.count(request.object));
    request.branchAt = calls.branchAt;
    tasks_.BeginGroup(id, request);
    GroupState& group = tasks_.GroupOf(id);
    group.begun = staged.number;
    if (calls.kind == Request::Kind::All) group.needed = 0;
  }

  Index AddChild(const StagedTask& staged) {
    const Index parent = rows_[staged.parent];
    if (tasks_[parent].wait != Wait::Group) return tasks_.AddChild(parent);
    GroupState& group = tasks_.GroupOf(parent);
    if (group.kind == Request::Kind::All) {
      group.needed += staged.isOver ? 0 : 1;
    } else if (staged.isOver) {
      group.needed = 0;
    }
    const Index begun = std::exchange(group.begun, staged.branch);
    const Index id = tasks_.AddChild(parent);
    group.begun = begun;
    return id;
  }

  void JoinLocks() {
    if (staged_.locks.empty()) return;
    for (const StagedCoroutine& coroutine : staged_.coroutines) {
      if (coroutine.status != Status::Running || coroutine.lock == kNoNumber) continue;
      const Index root = rows_[coroutine.firstTask];
      const Index lock = core_.locks_.FindOrAdd(coroutine.owner, PooledText(staged_.locks[coroutine.lock]));
      // Only the first can have begun, so any other that has does without.
      if (!coroutine.queued && core_.locks_.HolderOf(lock) != kNone) continue;
      core_.locks_.Join(root, lock);
      tasks_[root].queued = coroutine.queued;
    }
  }

  /// kNone if it has been dropped.
  Index RootNumbered(std::uint32_t number) const {
    const bool isLoaded = number != kNoNumber && staged_.coroutines[number].status != Status::Stopped;
    return isLoaded ? rows_[staged_.coroutines[number].firstTask] : kNone;
  }

  void Point(Handle& handle, std::uint32_t number) {
    const Index root = RootNumbered(number);
    handle = root != kNone ? Internals::HandleOf(core_, root) : Handle();
  }

  void BindIn(const Type& type, char* object) {
    if (type.Is() != Layout::Handle && type.Is() != Layout::Pause)
      return ForEachPart(type, object, kHoldsHandles,
                         [this](const Type& part, char* inner) { BindIn(part, inner); });
    auto* const pause = type.Is() == Layout::Pause ? reinterpret_cast<ScopedPause*>(object) : nullptr;
    Handle& handle = pause != nullptr ? Internals::CoroutineOf(*pause) : *reinterpret_cast<Handle*>(object);
    if (Internals::IsStaged(handle)) Point(handle, Internals::RootOf(handle));
    if (pause != nullptr) Internals::BeginPause(*pause, core_);
  }

  void Bind() {
    for (const auto& [stop, index, block] : staged_.holders)
      BindIn(*stop->fields[index].type, block + stop->fields[index].offset);
    for (const auto& [handle, number] : staged_.namedHandles) {
      if (number != kNoNumber || handle->IsDone()) Point(*handle, number);
    }
  }

  void BeginWaits() {
    auto reading = staged_.readings.begin();
    for (const StagedCoroutine& coroutine : staged_.coroutines) {
      for (std::uint32_t number = coroutine.firstTask; number < coroutine.endTask; ++number) {
        const bool isLoaded = coroutine.status == Status::Running;
        for (; reading != staged_.readings.end() && reading->task == number; ++reading) {
          if (isLoaded) BeginReading(*reading);
        }
        if (isLoaded) BeginWait(rows_[number], staged_.tasks[number]);
      }
    }
    core_.dueTimers_.Admit();
    for (const Index id : released_) {
      if (tasks_[id].HasLost()) continue;
      core_.MarkOverIfPlain(id);
      core_.Notify(id, false);
    }
  }

  void BeginReading(const StagedReading& reading) {
    const Index id = rows_[reading.task];
    StagedEvent& event = staged_.events[reading.event];
    const Index channel = event.isDestroyed ? kNone : core_.Subscribe(*event.signal);
    if (event.isDestroyed && event.signal != nullptr)
      event.backlog.grave = DigGrave(event.signal, Ground::OfHome);
    Task& task = tasks_[id];
    core_.events_.Load(id, tasks_.RootOf(id), channel, event.backlog, reading.pending, reading.isKept,
                       !task.reads);
    task.reads = true;
    task.keeps = reading.isKept;
    if (reading.isKept || task.HasLost()) return;
    if (reading.pending == 0 && event.isDestroyed) return tasks_.Doom(id);
    reading.pending != 0 ? core_.Notify(id, false)
                         : core_.listeners_.Add(id, channel, true, core_.time.clock.frameCount);
  }

  static Wait WheelOf(WaitCode code, WaitCode first) {
    return static_cast<Wait>(static_cast<int>(Wait::FrameTimer) + static_cast<int>(code) -
                             static_cast<int>(first));
  }

  void BeginWait(Index id, const StagedTask& staged) {
    const WaitCode code = staged.code;
    // The holder of its lock has been dropped.
    if (tasks_[id].queued && core_.locks_.HolderOf(tasks_[id].holder) == id) return core_.Notify(id, false);
    switch (code) {
      case WaitCode::NextFrame: return core_.WaitForNextFrame(id);
      case WaitCode::FrameHasCome: core_.AddTurn(Wait::Frame, {nullptr, id}); return;
      case WaitCode::FixedUpdate: core_.AddTurn(Wait::FixedUpdate, {nullptr, id}); return;
      case WaitCode::EndOfFrame: core_.AddTurn(Wait::EndOfFrame, {nullptr, id}); return;
      case WaitCode::Over: return core_.Notify(id, false);
      case WaitCode::Doomed: return tasks_.Doom(id);
      case WaitCode::Frames:
      case WaitCode::Seconds:
      case WaitCode::Realtime:
        return core_.AddTimer(WheelOf(code, WaitCode::Frames), {staged.amount, staged.slack, id});
      case WaitCode::HeldFrames:
      case WaitCode::HeldSeconds:
      case WaitCode::HeldRealtime:
        core_.HoldTimer(WheelOf(code, WaitCode::HeldFrames), {staged.amount, staged.slack, id});
        return core_.IsPaused(tasks_.RootOf(id)) ? void() : core_.Unhold(id);
      case WaitCode::Overdue: return core_.dueTimers_.Add(id, staged.amount);
      case WaitCode::Polled: {
        const Index row = core_.conditions_.Add({At(staged.object, 0), staged.awaited->row.isOver, id});
        if (!core_.AddTurn(Wait::Condition, {nullptr, id, row})) core_.conditions_.Remove(row);
        return;
      }
      case WaitCode::Signal: return core_.ListenToSignal(id, *reinterpret_cast<const Signal*>(staged.object));
      case WaitCode::Coroutine: {
        const Index root = RootNumbered(staged.number);
        if (root == kNone || tasks_[root].status != Status::Running) return released_.push_back(id);
        return core_.listeners_.Add(id, root, false, core_.time.clock.frameCount);
      }
      default: return;
    }
  }

  Core& core_;
  TaskTree& tasks_ = core_.tasks_;
  Staged& staged_;
  std::vector<Index> kept_;
  std::vector<Index> postponed_;
  std::vector<Index> rows_;       // For each staged task.
  std::vector<Index> functions_;  // For each stop.
  std::vector<Index> released_;   // Those that waited on a coroutine that is not loaded.
};

std::vector<Index> Install(Core& core, Staged& staged) { return Installer(core, staged).Install(); }

void Settle(Core& core, const std::vector<Index>& gone) { Installer::Settle(core, gone); }

}  // namespace mn::detail::save
