// The part of SchedulerWriter that writes a running coroutine: each of its tasks, parents first, as a frame
// and a wait.
#include "../schedule/graves.hpp"
#include "scheduler_writer.hpp"

namespace mn::detail::save {
namespace {

void WriteCode(Encoder& out, WaitCode code, std::size_t operands = 0) {
  if (code >= WaitCode::Frames) out.Array(1 + operands);
  out.Unsigned(static_cast<unsigned>(code));
}

void WriteTimer(Encoder& out, WaitCode first, Wait wheel, const Timer& timer) {
  const unsigned clock = static_cast<unsigned>(wheel) - static_cast<unsigned>(Wait::FrameTimer);
  WriteCode(out, static_cast<WaitCode>(static_cast<unsigned>(first) + clock), 2);
  out.Double(timer.deadline);
  out.Float(timer.slack);
}

}  // namespace

// A routine's child that has no frame only keeps an exception, or has lost a race.
bool SchedulerWriter::IsWritten(Index id) const { return tasks_[id].isRoutine || tasks_.IsBranch(id); }

void SchedulerWriter::WriteCoroutine(Encoder& out, std::size_t number) {
  const Index root = roots_[number];
  std::size_t count = 0;
  for (Index id = root; id != kNone; id = tasks_.Following(id, root)) count += IsWritten(id) ? 1 : 0;
  out.Array(1 + (2 * count));
  WriteHead(out, root);

  std::size_t frames = 0;
  groups_.clear();
  ownerless_ = nullptr;
  for (Index id = root; id != kNone; id = count != 0 ? tasks_.Following(id, root) : kNone) {
    if (!IsWritten(id)) continue;
    --count;
    const Task& task = tasks_[id];
    const Awaited* awaited = nullptr;
    if (task.isRoutine) {
      const Function* const function = FunctionOf(id);
      if (function == nullptr) {
        values_.Blame("a coroutine", "");
        return values_.RefuseFrame(core_.functions_[task.function].type->shape, task.block);
      }
      const Stop& stop = *function->StopAt(StateOf(function->Frame(), task.block));
      values_.WriteRootFrame(out, {number, frames++, {&stop, static_cast<char*>(task.block)}});
      values_.Blame(stop.function, "(wait)");
      awaited = stop.awaited;
    } else {
      out.Null();
      while (groups_.back().first != task.parent) groups_.pop_back();
      awaited = &groups_.back().second->Branch(task.order);
    }
    WriteWait(out, id, awaited);
  }
}

void SchedulerWriter::WriteHead(Encoder& out, Index root) {
  const Task& task = tasks_[root];
  const std::optional<std::size_t> owner = NumberOfOwner(core_.OwnerOf(root));
  if (!owner) {
    values_.Blame(core_.functions_.Name(task.function), "");
    values_.Refuse(
        "runs on an Owner that has no name; give that one in mn::Names, or call SetSaved(false) on it");
  }
  if (!task.paused && !task.locked) return out.Unsigned(owner.value_or(0));
  out.Array(4);
  out.Unsigned(owner.value_or(0));
  out.Bool(task.paused);
  task.locked ? out.Text(core_.locks_[task.holder].id->Text()) : out.Null();
  out.Bool(task.queued);
}

void SchedulerWriter::WriteKept(Encoder& out, Index id) {
  std::vector<std::pair<std::size_t, std::size_t>> kept;
  core_.events_.ForEachReadingOf(id, [&](const EventLog::Reading& reading) {
    if (!Matters(reading)) return;
    const Signal* const signal = SignalOf(reading);
    kept.push_back(NoteReading(reading, signal != nullptr ? TypeOfEvent(*signal) : nullptr));
  });
  WriteCode(out, WaitCode::Keeps, 2);
  out.Array(2 * kept.size());
  for (const auto& [event, pending] : kept) {
    out.Unsigned(event);
    out.Unsigned(pending);
  }
}

void SchedulerWriter::WriteWait(Encoder& out, Index id, const Awaited* awaited) {
  // The child that keeps an exception for the next frame stands in its parent's place.
  const Index child = tasks_[id].wait == Wait::Child ? tasks_[id].position : kNone;
  if (child != kNone && !IsWritten(child)) {
    if (tasks_[child].status == Status::Failed) {
      WriteCode(out, WaitCode::Throws, 3);
      WriteFailure(out, tasks_[child].failure);
    }
    id = child;
  }
  const Task& task = tasks_[id];
  if (task.reads && task.keeps) {
    WriteKept(out, id);
  } else if (task.reads && awaited->Is() == WaitRow::Kind::Event && WriteReading(out, id, *awaited)) {
    return;
  }
  switch (task.wait) {
    case Wait::Child: return WriteCode(out, WaitCode::Child);
    case Wait::Group: return WriteGroup(out, id, *awaited);
    case Wait::Frame:
      return WriteCode(out, core_.IsPaused(tasks_.RootOf(id)) ? WaitCode::FrameHasCome : WaitCode::NextFrame);
    case Wait::FixedUpdate: return WriteCode(out, WaitCode::FixedUpdate);
    case Wait::EndOfFrame: return WriteCode(out, WaitCode::EndOfFrame);
    case Wait::Condition: {
      const Index row = core_.conditionQueue_[core_.conditionQueue_.Find(id)].callee;
      if (row == kNone) return WriteCode(out, WaitCode::Over);
      if (awaited->Is() != WaitRow::Kind::Condition)
        return values_.Refuse("is a handle of another scheduler's");
      return WriteObject(out, id, WaitCode::Polled, *awaited, core_.conditions_[row].object);
    }
    case Wait::FrameTimer:
    case Wait::ScaledTimer:
    case Wait::RealtimeTimer:
      return WriteTimer(out, WaitCode::Frames, task.wait, core_.WheelOf(task.wait).At(task.position));
    case Wait::OwnersTimer:
      return WriteTimer(out, WaitCode::Frames, Wait::ScaledTimer, owners_.TimerAt(task.position));
    case Wait::HeldTimer: {
      const HeldTimer& held = core_.heldTimers_[task.position];
      return WriteTimer(out, WaitCode::HeldFrames, held.wheel, held.remaining);
    }
    case Wait::DueTimer:
      WriteCode(out, WaitCode::Overdue, 1);
      return out.Double(core_.dueTimers_.Entries()[task.position].overdue);
    case Wait::Listening: {
      const Listener& listener = core_.listeners_[task.position];
      if (listener.onSignal)
        return WriteObject(out, id, WaitCode::Signal, *awaited, core_.channels_[listener.source].signal);
      const std::optional<std::size_t> number = NumberOfCoroutine(listener.source);
      WriteCode(out, WaitCode::Coroutine, 1);
      return number ? out.Unsigned(*number) : out.Null();
    }
    default:
      if (!task.HasLost() && !task.doomed) values_.Refuse("has run out of memory");
      return WriteCode(out, task.HasLost() ? WaitCode::Nothing : WaitCode::Doomed);
  }
}

// A branch's object is found through its group.
void SchedulerWriter::WriteObject(Encoder& out, Index id, WaitCode code, const Awaited& awaited,
                                  const void* object) {
  WriteCode(out, code, code == WaitCode::Group ? 3 : 1);
  tasks_[id].isRoutine ? values_.WriteAddress(out, *awaited.type, object) : out.Null();
}

void SchedulerWriter::WriteGroup(Encoder& out, Index id, const Awaited& awaited) {
  const GroupState& group = tasks_.GroupOf(id);
  groups_.emplace_back(id, &awaited);
  WriteObject(out, id, WaitCode::Group, awaited, group.branches);
  out.Unsigned(group.begun);
  std::size_t count = 0;
  ForEachInRing(tasks_, group.first, [&](Index /*branch*/) { ++count; });
  out.Array(2 * count);
  ForEachInRing(tasks_, group.first, [&](Index branch) {
    out.Unsigned(tasks_[branch].order);
    out.Unsigned((tasks_[branch].isOver ? kBranchIsOver : 0) |
                 (tasks_[branch].HasLost() ? kBranchHasLost : 0));
  });
}

// False if nothing is left of its event.
bool SchedulerWriter::WriteReading(Encoder& out, Index id, const Awaited& awaited) {
  bool isWritten = false;
  core_.events_.ForEachReadingOf(id, [&](const EventLog::Reading& reading) {
    if (!Matters(reading)) return;
    const auto [event, pending] = NoteReading(reading, awaited.type);
    WriteCode(out, WaitCode::Event, 2);
    out.Unsigned(event);
    out.Unsigned(pending);
    isWritten = true;
  });
  return isWritten;
}

// Of the events that have been destroyed, only an owner's is still somewhere.
const Signal* SchedulerWriter::SignalOf(const EventLog::Reading& reading) {
  if (reading.channel != kNone) return core_.channels_[reading.channel].signal;
  const void* const address = AddressOfGrave(reading.grave);
  const OwnedEvents::Home* const home = HomeOf(address);
  if (home == nullptr) return nullptr;
  const auto* const signal = static_cast<const Signal*>(address);
  // A save cannot tell two of these apart.
  if (!HasId(home->owner) && !owners_.Exists(home->owner)) {
    if (ownerless_ != nullptr && ownerless_ != signal)
      values_.Refuse(
          "still reads the events of two Owners that have been destroyed; save once that wait is over");
    ownerless_ = signal;
  }
  return signal;
}

bool SchedulerWriter::Matters(const EventLog::Reading& reading) {
  return SignalOf(reading) != nullptr || core_.events_.EntryAt(reading.entry).value;
}

std::pair<std::size_t, std::size_t> SchedulerWriter::NoteReading(const EventLog::Reading& reading,
                                                                 const Type* type) {
  if (type == nullptr) {
    values_.Refuse("keeps its place in an event that has no name, or that no saveable generator waits on");
    return {};
  }
  const EventLog& log = core_.events_;
  ReadEvent read{type, values_.BlamedFunction(), SignalOf(reading), reading.channel == kNone, reading.entry,
                 0};
  if (read.isDestroyed) {
    for (Index entry = read.entry; log.EntryAt(entry).value; entry = log.EntryAt(entry).next) ++read.pending;
    events_.push_back(read);
    return {events_.size() - 1, read.pending};
  }
  read.pending = static_cast<std::size_t>(log.EntryAt(core_.channels_[reading.channel].blank).number -
                                          log.EntryAt(reading.entry).number);
  const auto [known, isNew] = eventNumbers_.try_emplace(reading.channel, events_.size());
  if (isNew) events_.push_back(read);
  ReadEvent& event = events_[known->second];
  if (read.pending > event.pending) std::tie(event.entry, event.pending) = std::tie(read.entry, read.pending);
  return {known->second, read.pending};
}

const Type* SchedulerWriter::TypeOfEvent(const Signal& signal) {
  if (const OwnedEvents::Home* const home = HomeOf(&signal))
    return catalog_->AwaitedEvent(
        IdOf(EventKey{std::string(home->name.Text()).c_str(), home->address, home->module}));
  Path path;
  const Type* const type = values_.locator.Locate({At(&signal, 0), nullptr, false, nullptr, true}, path);
  return type != nullptr && type->row.calls != nullptr
             ? catalog_->AwaitedEvent(IdOf(type->CallsAs<EventCalls>().ownersKey))
             : nullptr;
}

}  // namespace mn::detail::save
