// The part of SchedulerReader that reads one coroutine.
#include <algorithm>
#include <cmath>

#include "scheduler_reader.hpp"
#include "scratch.hpp"

namespace mn::detail::save {
namespace {

using Kind = WaitRow::Kind;

bool WaitsForFrame(WaitCode code) {
  return code == WaitCode::NextFrame || code == WaitCode::FrameHasCome || code == WaitCode::Frames ||
         code == WaitCode::HeldFrames;
}

}  // namespace

bool SchedulerReader::ReadCoroutine(StagedCoroutine& coroutine) {
  const std::size_t items = in_.Array();
  values_.Blame(nullptr, "");
  if (in_.TakeNull()) return ReadEnded(coroutine, items);
  if (!in_.Require(items >= 3 && items % 2 == 1) || !ReadHead(coroutine)) return false;
  expected_.clear();
  if (!ReadTask(coroutine, {kNoNumber, 0, 0})) return false;
  for (std::size_t count = items / 2; count > 1; --count) {
    if (!in_.Require(!expected_.empty())) return false;
    const Expected next = expected_.back();
    expected_.pop_back();
    if (!ReadTask(coroutine, next)) return false;
  }
  return in_.Require(expected_.empty());
}

bool SchedulerReader::ReadEnded(StagedCoroutine& coroutine, std::size_t items) {
  StagedTask& task = staged_.tasks.emplace_back();
  coroutine.status = items == 3 ? Status::Failed : Status::Done;
  if (items == 3) return ReadFailure(task.number);
  if (!in_.Require(items == 2) || in_.TakeNull()) return !in_.HasFailed();
  FrameAt frame;
  if (!values_.ReadFrame(nullptr, nullptr, frame)) return false;
  task.frame = frame;
  return in_.Require(frame.stop->state == kFinished);
}

bool SchedulerReader::ReadFailure(std::uint32_t& number) {
  const std::string_view type = in_.Text();
  const std::string message(in_.Text());
  number = static_cast<std::uint32_t>(staged_.failures.size());
  staged_.failures.push_back(failures_.make(type, message));
  return !in_.HasFailed() &&
         (staged_.failures.back() || type.empty() ||
          values_.Refuse("a coroutine that failed: this build cannot make its exception"));
}

bool SchedulerReader::ReadHead(StagedCoroutine& coroutine) {
  const bool isLong = in_.Is(Major::Array) && in_.ArrayOf(4);
  const std::uint64_t owner = in_.Unsigned();
  if (isLong) {
    coroutine.paused = in_.Bool();
    if (!in_.TakeNull()) {
      coroutine.lock = static_cast<std::uint32_t>(staged_.locks.size());
      staged_.locks.push_back(in_.Text());
    }
    coroutine.queued = in_.Bool();
    in_.Require(!coroutine.queued || coroutine.lock != kNoNumber);
  }
  coroutine.owner = OwnerNumbered(in_, owner);
  if (coroutine.owner != kNone) return in_.Require(!inactive_.Contains(coroutine.owner));
  const std::string reason = values_.TakeProblem();
  return values_.Refuse(Text("a coroutine: it ", reason));
}

bool SchedulerReader::ReadTask(const StagedCoroutine& coroutine, const Expected& expected) {
  const auto number = static_cast<std::uint32_t>(staged_.tasks.size());
  StagedTask& task = staged_.tasks.emplace_back();
  task.parent = expected.parent;
  task.branch = expected.branch;
  task.isOver = (expected.flags & kBranchIsOver) != 0;
  task.hasLost = (expected.flags & kBranchHasLost) != 0;
  const StagedTask* const parent = expected.parent != kNoNumber ? &staged_.tasks[expected.parent] : nullptr;
  const bool isBranch = parent != nullptr && parent->code == WaitCode::Group;
  // What its parent takes it for.
  const Awaited* const role = parent == nullptr ? nullptr
                              : isBranch        ? &parent->awaited->Branch(task.branch)
                                                : parent->awaited;

  if (in_.TakeNull()) {
    task.awaited = role;
    task.awaits = isBranch && parent->awaits && parent->awaited->row.group->gathers;
    if (!in_.Require(isBranch && (role->Is() != Kind::Routine || task.hasLost))) return false;
  } else {
    FrameAt frame;
    if (!values_.ReadFrame(nullptr, nullptr, frame)) return false;
    task.frame = frame;
    task.awaited = frame.stop->awaited;
    task.awaits = frame.stop->awaits;
    const bool isQueued = parent == nullptr && coroutine.queued;
    const int state = frame.stop->state;
    if (!in_.Require(isQueued ? state == kNotStarted
                              : state > kNotStarted || (task.hasLost && state == kNotStarted)))
      return false;
    if (role != nullptr && (role->Is() != Kind::Routine || role->result != frame.stop->owner->gives)) {
      values_.Blame(frame.stop, "");
      return values_.Refuse("it is not what its parent now waits on");
    }
  }
  return ReadWait(number, false);
}

bool SchedulerReader::ReadWait(std::uint32_t number, bool isInner) {
  const std::size_t items = in_.Is(Major::Array) ? in_.Array() : 0;
  const auto code = static_cast<WaitCode>(in_.Below(kWaitNames.size()));
  if (!in_.Require(items == (code < WaitCode::Frames ? 0 : 1 + OperandCountOf(code)))) return false;
  StagedTask& task = staged_.tasks[number];
  task.code = code;
  if (!in_.Require(CanWaitSo(task) && (!isInner || WaitsForFrame(code) || code == WaitCode::Nothing)))
    return false;

  if (code >= WaitCode::Frames && code <= WaitCode::HeldRealtime) {
    task.amount = in_.Real();
    const double slack = in_.Real();
    task.slack = in_.Require(IsSoundTimer(task.amount, slack)) ? static_cast<float>(slack) : 0;
  } else if (code == WaitCode::Overdue) {
    task.amount = in_.Real();
    in_.Require(task.amount >= 0 && std::isfinite(task.amount));
  } else if (code == WaitCode::Child) {
    expected_.push_back({number, 0, task.hasLost ? kBranchHasLost : 0});
  } else if (code == WaitCode::Polled || code == WaitCode::Signal || code == WaitCode::Group) {
    NoteWaitToLink();
    task.object = in_.Position();
    task.frame.stop != nullptr ? in_.Skip() : static_cast<void>(in_.Require(in_.TakeNull()));
    if (code == WaitCode::Group) return ReadGroup(number);
  } else if (code == WaitCode::Event) {
    return ReadReading(number, task.awaited->type);
  } else if (code == WaitCode::Coroutine) {
    if (!in_.TakeNull()) task.number = static_cast<std::uint32_t>(in_.Below(coroutineCount_));
  } else if (code == WaitCode::Keeps) {
    const std::size_t count = in_.Array();
    for (std::size_t item = 0; in_.Require(count % 2 == 0) && item < count; item += 2) {
      if (!ReadReading(number, nullptr)) return false;
    }
    return ReadWait(number, true);
  } else if (code == WaitCode::Throws) {
    task.code = WaitCode::Child;
    StagedTask thrower;
    thrower.parent = number;
    thrower.hasLost = task.hasLost;
    thrower.isThrower = true;
    if (!ReadFailure(thrower.number) || !in_.Require(staged_.failures.back() != nullptr)) return false;
    staged_.tasks.push_back(thrower);
    return ReadWait(number + 1, false);
  }
  return !in_.HasFailed();
}

// A routine takes the result of a child, a group or an event on trust.
bool SchedulerReader::CanWaitSo(const StagedTask& task) {
  const WaitCode code = task.code;
  if (task.isThrower)
    return code == WaitCode::Keeps || (task.hasLost ? code == WaitCode::Nothing : WaitsForFrame(code));
  if (task.awaited == nullptr) {
    return task.hasLost
               ? code == WaitCode::Nothing
               : code == WaitCode::Seconds || code == WaitCode::HeldSeconds || code == WaitCode::Over;
  }
  const Kind kind = task.awaited->Is();
  const bool yields = task.frame.stop != nullptr && !task.awaits;
  switch (code) {
    case WaitCode::Child: return kind == Kind::Routine && task.frame.stop != nullptr;
    case WaitCode::Group: return kind == Kind::Group;
    case WaitCode::Event: return kind == Kind::Event;
    case WaitCode::Throws:
    case WaitCode::Keeps: return yields;
    default: break;
  }
  if (task.hasLost || code == WaitCode::Nothing) return task.hasLost && code == WaitCode::Nothing;
  if (code == WaitCode::Doomed) return kind == Kind::Event;
  if (code == WaitCode::Polled) return kind == Kind::Condition;
  if (code == WaitCode::Signal) return kind == Kind::Signal;
  return kind <= Kind::Signal || (yields && WaitsForFrame(code));
}

void SchedulerReader::NoteWaitToLink() {
  if (coroutinesToLink_.empty() || coroutinesToLink_.back() != atHand_) coroutinesToLink_.push_back(atHand_);
}

bool SchedulerReader::ReadGroup(std::uint32_t number) {
  StagedTask& task = staged_.tasks[number];
  const WaitRow& row = task.awaited->row;
  const bool isList = row.branchRows == 1;
  task.number = static_cast<std::uint32_t>(
      in_.Below(isList ? kLargestFile : static_cast<std::size_t>(row.branchRows) + 1));
  branchLists_[number] = in_.Position();
  const std::size_t items = in_.Array();
  const std::size_t first = expected_.size();
  for (std::size_t item = 0; in_.Require(items % 2 == 0) && item < items; item += 2) {
    const auto branch = static_cast<std::uint32_t>(in_.Below(task.number));
    const auto flags = static_cast<unsigned>(in_.Below(std::size_t{2} * kBranchHasLost));
    in_.Require((item == 0 || branch > expected_.back().branch) &&
                (!task.hasLost || (flags & kBranchHasLost) != 0));
    expected_.push_back({number, branch, flags});
  }
  std::reverse(expected_.begin() + static_cast<std::ptrdiff_t>(first), expected_.end());
  ++staged_.groups;
  // The first branch of a race to end is the last.
  return in_.Require(task.hasLost ||
                     (items != 0 && (row.group->kind == Request::Kind::All || items / 2 == task.number)));
}

bool SchedulerReader::ReadReading(std::uint32_t task, const Type* type) {
  const auto number = static_cast<std::uint32_t>(in_.Below(staged_.events.size()));
  const std::uint64_t pending = in_.Unsigned();
  if (in_.HasFailed()) return false;
  StagedEvent& event = staged_.events[number];
  values_.Blame(staged_.tasks[staged_.coroutines.back().firstTask].frame.stop, "(event)");
  if (event.type == nullptr && event.problem.empty() && !BuildEvent(event, type)) {
    event.problem = values_.TakeProblem();
    event.type = nullptr;
  }
  if (event.type == nullptr) return values_.Blame(nullptr, ""), values_.Refuse(event.problem);
  if (type != nullptr && type->id != event.type->id) return values_.Refuse("is now of another type");
  if (!in_.Require(pending <= event.backlog.values.size())) return false;
  staged_.readings.push_back({task, number, static_cast<std::size_t>(pending), type == nullptr});
  NoteWaitToLink();
  return true;
}

bool SchedulerReader::BuildEvent(StagedEvent& event, const Type* type) {
  const char* const resume = in_.Position();
  const Unless goBack([&] { in_.MoveTo(resume); });
  in_.MoveTo(event.item);
  in_.ArrayOf(5);
  in_.Skip();
  event.isDestroyed = in_.Bool();
  const std::string_view name = file_.ReadName();
  const Form* const form = file_.ReadForm();
  event.type = type != nullptr ? type : staged_.catalog.AwaitedEvent(name);
  if (in_.HasFailed() || event.type == nullptr)
    return values_.Refuse("is of a type that no generator now waits on");
  const Type& value = *event.type->target;
  const Scratch room(value);
  for (std::size_t count = in_.Array(); count != 0; --count) {
    room.Clear();
    if (!values_.ReadApart(*form, value, room.Get())) return false;
    const Unless drop([&] { Discard(staged_.catalog, value, room.Get()); });
    event.backlog.values.push_back(event.type->CallsAs<EventCalls>().makeMessage(room.Get()));
  }
  return !in_.HasFailed();
}

bool SchedulerReader::LinkWait(std::uint32_t number) {
  StagedTask& task = staged_.tasks[number];
  if (task.frame.stop != nullptr) values_.Blame(task.frame.stop, "(wait)");
  const auto follow = [this](Decoder path, const Type& type) {
    const char* const address = values_.ReadAddress(path, type);
    in_.Require(!path.HasFailed());
    return address;
  };
  auto reading = std::partition_point(staged_.readings.begin(), staged_.readings.end(),
                                      [&](const StagedReading& each) { return each.task < number; });
  for (; reading != staged_.readings.end() && reading->task == number; ++reading) {
    StagedEvent& event = staged_.events[reading->event];
    Decoder path = file_.From(event.item);
    path.Array();
    if (event.isDestroyed && path.TakeNull()) continue;
    // Only an owner's is still somewhere.
    if (Decoder owned = path; event.isDestroyed && !in_.Require(owned.Array() == 2 && owned.TakeNull()))
      return false;
    // For each reader, since each then depends on the frame that the event may be in.
    const char* const signal = follow(path, *event.type);
    if (signal == nullptr) return false;
    event.signal = reinterpret_cast<const Signal*>(signal);
  }
  if (task.object == nullptr) return true;
  if (task.frame.stop != nullptr) {
    task.object = follow(file_.From(task.object), *task.awaited->type);
  } else {
    const StagedTask& group = staged_.tasks[task.parent];
    task.object = At(group.awaited->row.group->branch(At(group.object, 0), task.branch), 0);
  }
  return task.object != nullptr && (task.code != WaitCode::Group || LinkGroup(number));
}

bool SchedulerReader::LinkGroup(std::uint32_t number) {
  const StagedTask& task = staged_.tasks[number];
  const GroupCalls& calls = *task.awaited->row.group;
  void* const group = At(task.object, 0);
  const std::size_t count = calls.count(group);
  const bool needsAll = calls.kind == Request::Kind::All && !task.hasLost;
  if (task.number > count || (needsAll && task.number != count) || !calls.hasOutcome(group, count))
    return values_.Refuse("has another number of branches now");
  if (!needsAll || !task.awaits || !calls.gathers) return true;
  Decoder present = file_.From(branchLists_[number]);
  std::size_t left = present.Array() / 2;
  std::uint64_t next = left != 0 ? present.Unsigned() : count;
  for (std::size_t branch = 0; branch < count; ++branch) {
    if (branch == next) {
      present.Unsigned();
      next = --left != 0 ? present.Unsigned() : count;
    } else if (!calls.hasOutcome(group, branch)) {
      return in_.Fail();
    }
  }
  return true;
}

}  // namespace mn::detail::save
