#include "scheduler_writer.hpp"

#include <algorithm>

namespace mn::detail::save {

SchedulerWriter::SchedulerWriter(Core& core, const Names& names, const Failures& failures)
    : core_(core), failures_(failures), names_(names, *catalog_) {}

std::string SchedulerWriter::Write(std::vector<std::byte>& bytes) {
  Encoder order;
  const std::size_t functions = WriteOrder(order);
  ListRoots();
  ListOwners();

  Encoder clock;
  clock.Signed(core_.time.clock.frameCount);
  for (const double* number : core_.time.Numbers()) clock.Double(*number);
  clock.Unsigned(static_cast<unsigned>(core_.resumeOrder));
  clock.Unsigned(owners_.LastId());
  Encoder objects;
  for (const NamedOwner& object : objects_) {
    objects.Array(owners_.AsLoaded(object.owner).hasExtras ? 7 : 2);
    values_.WritePath(objects, object.path);
    WriteOwnerState(objects, object.owner);
  }

  constexpr std::size_t kUsualSize = 48;
  Encoder coroutines;
  coroutines.Reserve(roots_.size() * kUsualSize);
  for (std::size_t number = 0; number < roots_.size() && values_.Problem().empty(); ++number)
    WriteCoroutine(coroutines, number);
  Encoder handles;
  const std::size_t handleCount = WriteHandles(handles);
  for (std::size_t number = 0; number < ended_.size(); ++number) WriteEnded(coroutines, number);
  for (const Ended& ended : ended_) {
    if (!ended.isResultWanted || !ended.lacksResult) continue;
    values_.Blame("a coroutine that has ended", "");
    values_.Refuse("is not MN_SAVEABLE, and a handle keeps its result");
  }
  Encoder events;
  WriteEvents(events);
  Encoder ids;
  const std::size_t rows = WriteIds(ids);
  if (!values_.Problem().empty()) return values_.Problem();

  bytes = values_.file.Finish({{"clock", core_.time.Numbers().size() + 3, clock},
                               {"order", functions, order},
                               {"owners", objects_.size(), objects},
                               {"ids", rows, ids},
                               {"events", events_.size(), events},
                               {"coroutines", roots_.size() + ended_.size(), coroutines},
                               {"handles", handleCount, handles}});
  return "";
}

void SchedulerWriter::ListRoots() {
  roots_.reserve(core_.count_);
  std::uint64_t last = 0;
  bool isSorted = true;
  const bool hasUnsaved = unsaved_.First() != kNone;
  core_.ForEachRunning([&](Index id) {
    const Task& task = tasks_[id];
    if (hasUnsaved && unsaved_.Contains(core_.OwnerOf(id))) return;
    isSorted = isSorted && task.order > last;
    last = task.order;
    roots_.push_back(id);
  });
  if (isSorted) return;
  std::vector<std::pair<std::uint64_t, Index>> ordered;
  ordered.reserve(roots_.size());
  for (const Index root : roots_) ordered.emplace_back(std::uint64_t{tasks_[root].order}, root);
  std::sort(ordered.begin(), ordered.end());
  std::transform(ordered.begin(), ordered.end(), roots_.begin(),
                 [](const auto& each) { return each.second; });
}

void SchedulerWriter::ListOwners() {
  names_.ForEach(Layout::Owner, [this](const Type& type, const char* address) {
    const auto& object = *reinterpret_cast<const Owner*>(address);
    NamedOwner named{{}, Internals::IndexOf(object)};
    if (Internals::CoreOf(object) != &core_ || !owners_.Exists(named.owner) || unsaved_.Contains(named.owner))
      return;
    if (values_.locator.Locate({address, type.id}, named.path) != nullptr &&
        objectNumbers_.emplace(named.owner, 0).second)
      objects_.push_back(std::move(named));
  });
  std::sort(objects_.begin(), objects_.end(),
            [](const NamedOwner& a, const NamedOwner& b) { return a.path < b.path; });
  for (std::size_t index = 0; index < objects_.size(); ++index)
    objectNumbers_[objects_[index].owner] = 2 * (index + 1);
}

std::optional<std::size_t> SchedulerWriter::NumberOfOwner(Index owner) const {
  if (owner == kSchedulerOwner) return 0;
  if (HasId(owner)) return unsaved_.Contains(owner) ? std::nullopt : std::optional<std::size_t>(owner);
  const auto found = objectNumbers_.find(owner);
  return found != objectNumbers_.end() ? std::optional(found->second) : std::nullopt;
}

std::optional<std::size_t> SchedulerWriter::NumberOfCoroutine(Index root) {
  if (numbers_.empty()) {
    numbers_.resize(tasks_.End());
    for (Index number = 0; number < roots_.size(); ++number) numbers_[roots_[number]] = number + 1;
  }
  const Status status = tasks_[root].status;
  if (numbers_[root] == 0 && (status == Status::Done || status == Status::Failed)) {
    ended_.push_back({root});
    numbers_[root] = static_cast<Index>(roots_.size() + ended_.size());
  }
  return numbers_[root] != 0 ? std::optional<std::size_t>(numbers_[root] - 1) : std::nullopt;
}

// The order in which the scheduler first ran them, which ResumeOrder::ByFunction goes by.
std::size_t SchedulerWriter::WriteOrder(Encoder& out) {
  const FunctionTable& table = core_.functions_;
  functions_.resize(table.End());
  std::vector<const Function*> ranked(table.End());
  for (Index row = 1; row < table.End(); ++row)
    ranked[table[row].rank] = functions_[row] = catalog_->FunctionOf(table[row].type);
  ranked[0] = nullptr;
  std::unordered_map<std::string_view, bool> written;
  for (const Function* function : ranked) {
    if (function == nullptr || std::exchange(written[function->signature], true)) continue;
    out.Array(2);
    out.Unsigned(values_.file.NumberOf(function->row.name));
    out.Unsigned(values_.file.NumberOf(function->row.parameters));
  }
  return written.size();
}

void SchedulerWriter::WriteOwnerState(Encoder& out, Index owner) {
  const Owners::Loaded state = owners_.AsLoaded(owner);
  unsigned flags = (state.active ? 0 : kInactive) | (state.paused ? kPaused : 0);
  if (Behaviour* const behaviour = core_.BehaviourOf(owner)) {
    const BehaviourState& switches = Internals::StateOf(*behaviour);
    flags |= kIsBehaviour | (switches.started ? kStarted : 0) | (switches.enabled ? 0 : kDisabled);
  }
  out.Unsigned(flags);
  if (!state.hasExtras) return;

  const std::optional<std::size_t> parent =
      state.parent != kNone ? NumberOfOwner(state.parent) : std::nullopt;
  if (state.parent != kNone && !parent) {
    values_.Blame("an owner", "");
    values_.Refuse(Text("has a parent that has no name",
                        state.name.empty() ? "" : Text(" (it is '", state.name, "')"),
                        "; give that one in mn::Names, or call SetSaved(false) on it"));
  }
  parent ? out.Unsigned(*parent) : out.Null();
  out.Text(state.name);
  out.Double(state.offset);
  out.Array(state.pauseEnd ? 2 : 0);
  if (state.pauseEnd) {
    out.Double(state.pauseEnd->deadline);
    out.Float(state.pauseEnd->slack);
  }
  out.Array(state.clock ? 4 : 0);
  if (!state.clock) return;
  for (const double number : {state.clock->scale, state.clock->time, state.clock->error, state.clock->delta})
    out.Double(number);
}

// Every row up to the last has an item, so that a small file cannot ask for a large table.
std::size_t SchedulerWriter::WriteIds(Encoder& out) {
  std::size_t rows = 0;
  owners_.ForEach([&](Index owner) {
    if (!HasId(owner) || unsaved_.Contains(owner)) return;
    while (++rows < owner / 2) out.Null();
    const Owners::Loaded state = owners_.AsLoaded(owner);
    out.Array(state.hasExtras ? 7 : 2);
    out.Unsigned(state.serial);
    WriteOwnerState(out, owner);
  });
  for (; rows < lastFreeRow_; ++rows) out.Null();
  return rows;
}

std::size_t SchedulerWriter::WriteHandles(Encoder& out) {
  std::map<Path, std::pair<const Handle*, const Type*>> named;
  names_.ForEach(Layout::Handle, [&](const Type& type, const char* address) {
    const auto* const handle = reinterpret_cast<const Handle*>(address);
    const bool isOurs = Internals::CoreOf(*handle) == &core_;
    const bool isLeftAlone = isOurs ? !handle->IsDone() && !NumberOfCoroutine(Internals::RootOf(*handle))
                                    : handle->Status() != Status::Stopped;
    Path path;
    if (!isLeftAlone && values_.locator.Locate({address, type.id}, path) != nullptr)
      named.try_emplace(std::move(path), handle, &type);
  });
  for (const auto& [path, each] : named) {
    out.Array(2);
    values_.WritePath(out, path);
    WriteHandle(out, *each.first, *each.second);
  }
  return named.size();
}

const char* SchedulerWriter::WriteHandle(Encoder& out, const Handle& handle, const Type& type) {
  if (Internals::CoreOf(handle) != &core_)
    return Surroundings::WriteHandle(out, handle, type) != nullptr ? "is a handle of another scheduler's"
                                                                   : nullptr;
  const std::optional<std::size_t> number = NumberOfCoroutine(Internals::RootOf(handle));
  number ? out.Unsigned(*number) : out.Null();
  if (number >= roots_.size() && type.inner != IdOfNoResult())
    ended_[*number - roots_.size()].isResultWanted = true;
  return nullptr;
}

const char* SchedulerWriter::WritePause(Encoder& out, const ScopedPause& pause) {
  if (Internals::CoreOf(pause) != &core_)
    return Surroundings::WritePause(out, pause) != nullptr ? "pauses something of another scheduler's"
                                                           : nullptr;
  const PauseHolds::Hold& hold = core_.holds_[Internals::HoldOf(pause)];
  if (hold.isOnCoroutine ? tasks_[hold.target].status != Status::Running
                         : !owners_.IsSame(hold.target, hold.serial)) {
    out.Null();
    return nullptr;
  }
  const std::optional<std::size_t> target =
      hold.isOnCoroutine ? NumberOfCoroutine(hold.target) : NumberOfOwner(hold.target);
  out.Array(2);
  out.Bool(hold.isOnCoroutine);
  out.Unsigned(target.value_or(0));
  return target ? nullptr : "pauses what has no name, or is not saved";
}

const char* SchedulerWriter::WriteOwner(Encoder& out, const AnyOwner& owner) {
  out.Unsigned(Internals::IdOf(owner).Value());
  return Internals::CoreOf(owner) == &core_ ? nullptr : "is an owner of another scheduler's";
}

const OwnedEvents::Home* SchedulerWriter::HomeOf(const void* event) {
  if (!homes_) {
    homes_.emplace();
    core_.ownedEvents_.ForEach([this](const OwnedEvents::Home& home) { homes_->emplace(home.event, &home); });
  }
  const auto found = homes_->find(event);
  return found != homes_->end() ? found->second : nullptr;
}

bool SchedulerWriter::WriteOwnedEvent(Encoder& out, const void* event) {
  const OwnedEvents::Home* const home = HomeOf(event);
  if (home == nullptr) return false;
  const bool exists = owners_.Exists(home->owner);
  std::optional<std::size_t> owner = exists ? NumberOfOwner(home->owner) : std::nullopt;
  // It will be the event of the next id in that row.
  if (!exists && HasId(home->owner)) {
    owner = home->owner;
    lastFreeRow_ = std::max<std::size_t>(lastFreeRow_, home->owner / 2);
  }
  if (exists && !owner) values_.Refuse("leads to the event of an owner that has no name, or is not saved");
  out.Array(2);
  out.Null();
  owner ? out.Unsigned(*owner) : out.Null();
  return true;
}

std::vector<RootFrame> SchedulerWriter::ListFrames() {
  std::vector<RootFrame> frames;
  for (std::size_t coroutine = 0; coroutine < roots_.size(); ++coroutine) {
    std::size_t number = 0;
    for (Index id = roots_[coroutine]; id != kNone; id = tasks_.Following(id, roots_[coroutine])) {
      const Function* const function = tasks_[id].isRoutine ? FunctionOf(id) : nullptr;
      if (function == nullptr) continue;
      char* const block = static_cast<char*>(tasks_[id].block);
      frames.push_back({coroutine, number++, {function->StopAt(StateOf(function->Frame(), block)), block}});
    }
  }
  return frames;
}

void SchedulerWriter::WriteEnded(Encoder& out, std::size_t number) {
  const Task& task = tasks_[ended_[number].root];
  out.Array(task.status == Status::Failed ? 3 : 2);
  out.Null();
  values_.Blame("a coroutine that has failed", "");
  if (task.status == Status::Failed) return WriteFailure(out, task.failure);
  const Function* const function = HasBlock(task) ? FunctionOf(ended_[number].root) : nullptr;
  ended_[number].lacksResult = function == nullptr;
  if (function == nullptr) return out.Null();
  values_.WriteRootFrame(
      out, {roots_.size() + number, 0, {function->StopAt(kFinished), static_cast<char*>(task.block)}});
}

void SchedulerWriter::WriteFailure(Encoder& out, Index failure) {
  const std::exception_ptr error = failure != kNone ? core_.failures_[failure] : OutOfMemory();
  std::string type;
  std::string message;
  if (error && !failures_.describe(error, type, message))
    values_.Refuse(Text("keeps an exception of a class that cannot be saved: ", message));
  out.Text(type);
  out.Text(message);
}

void SchedulerWriter::WriteEvents(Encoder& out) {
  values_.locator.atHand = {};
  for (const ReadEvent& event : events_) {
    values_.Blame(event.reader, "(event)");
    out.Array(5);
    event.signal != nullptr ? values_.WriteAddress(out, *event.type, event.signal) : out.Null();
    out.Bool(event.isDestroyed);
    out.Unsigned(values_.file.NumberOf(event.type->name));
    out.Unsigned(values_.file.NumberOf(*event.type->target));
    out.Array(event.pending);
    const EventLog& log = core_.events_;
    for (Index entry = event.entry; log.EntryAt(entry).value; entry = log.EntryAt(entry).next) {
      const void* const value =
          event.type->CallsAs<EventCalls>().valueOf(log.EntryAt(entry).value.As<Message>());
      values_.WriteApart(out, *event.type->target, value);
    }
  }
}

}  // namespace mn::detail::save
