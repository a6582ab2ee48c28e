// Taking and dropping snapshots.
#include <algorithm>
#include <utility>

#include "core.hpp"
#include "saved_state.hpp"

namespace mn::detail {
namespace {

void DestroyCopy(const SavedBlock& block) {
  if (block.copy == nullptr || block.isPlain) return;
  const RoutineType& type = *block.live.type;
  if (!block.hasEnded) type.destroyFrame(block.copy);
  if (type.destroyResult != nullptr) type.destroyResult(block.copy);
}

}  // namespace

void Core::ListBlocksWithCode(SavedBlocks& blocks) {
  blocks.clear();
  if (functions_.AreAllPlain()) return;
  std::vector<Chosen>& roots = chosen_;
  roots.clear();
  tasks_.Used().ForEach([&](Index id) {
    if (!HasBlock(tasks_[id]) || functions_.PlainSize(tasks_[id]) != 0) return;
    const Index root = tasks_.RootOf(id);
    roots.push_back({tasks_[root].order, root});
  });
  std::sort(roots.begin(), roots.end(), [](const Chosen& a, const Chosen& b) { return a.order < b.order; });
  for (std::size_t i = 0; i < roots.size(); ++i) {
    const Index root = roots[i].root;
    if (i != 0 && root == roots[i - 1].root) continue;
    for (Index id = root; id != kNone; id = tasks_.Following(id, root)) ListBlock(id, false, blocks);
  }
}

void Core::ListBlock(Index id, bool isBystander, SavedBlocks& blocks) {
  const Task& task = tasks_[id];
  if (!HasBlock(task)) return;
  blocks.push_back({{functions_[task.function].type, task.block},
                    id,
                    !task.isRoutine,
                    functions_.PlainSize(task) != 0,
                    isBystander,
                    nullptr});
}

// Any coroutine may have been handed an address in the memory that another's local owns.
void Core::ListBystanders(SavedBlocks& blocks) {
  PooledVector<Index> listed;
  for (const SavedBlock& block : blocks) listed.push_back(block.task);
  std::sort(listed.begin(), listed.end());
  auto next = listed.begin();
  tasks_.Used().ForEach([&](Index id) {
    if (next != listed.end() && *next == id) {
      ++next;
    } else if (HasBlock(tasks_[id]) && functions_.HoldsAddresses(tasks_[id])) {
      ListBlock(id, true, blocks);
    }
  });
}

void Core::TraceSavedBlock(const SavedBlock& block, const void* address) {
  const RoutineType& type = *block.live.type;
  if (!block.isBystander) survey_.StayingFrame(address, type.shape.size);
  if (!block.hasEnded) return TraceFrame(type.shape, address, survey_);

  const Tracer::Scope scope(survey_);
  survey_.at = {type.identify(address).name, "(result)", address, type.result->size};
  if ((type.result->traits & kUncopyable) != 0) survey_.Tracer::Refuse(Reason::TypeIsUncopyable);
  if (type.result->trace != nullptr) type.result->trace(address, survey_);
}

// A condition that is used in place may be an element of a local container.
void Core::TraceCondition(const Condition& condition) {
  const Tracer::Scope scope(survey_);
  survey_.at = {functions_[tasks_[condition.task].function].id.name, "(wait)"};
  TraceReference(static_cast<const void*>(&condition.object), survey_);
}

// In the order of their rows, which is that of a snapshot's copies.
void Core::TraceConditions() {
  conditions_.Used().ForEach([this](Index row) { TraceCondition(conditions_[row]); });
}

void Core::TraceCopies(SavedState& saved) {
  survey_.Clear();
  for (const SavedBlock& block : saved.blocks) TraceSavedBlock(block, block.copy);
  if (!saved.tracesConditions) return;
  for (const Condition& condition : saved.timetable.conditions.rows) TraceCondition(condition);
}

// Leaves what it found in `blocks_`, `survey_` and `fixups_`.
Obstacle Core::JudgeFrames() {
  survey_.Clear();
  ListBlocksWithCode(blocks_);
  std::size_t traced = 0;
  for (; traced < blocks_.size(); ++traced) TraceSavedBlock(blocks_[traced], blocks_[traced].live.block);
  if (survey_.HasMovingMemory()) {
    ListBystanders(blocks_);
    for (; traced < blocks_.size(); ++traced) TraceSavedBlock(blocks_[traced], blocks_[traced].live.block);
    TraceConditions();
  }
  return survey_.Judge(fixups_);
}

SnapshotFailure Core::Save(Snapshot& snapshot, Copiers copiers) {
  if (&runtime_ != &kThisRuntime) return {kOtherRuntime};
  if (IsInFrame() || IsRunningUserCode()) return {"a snapshot can be taken only between frames"};
  if (const Obstacle obstacle = JudgeFrames()) return {nullptr, obstacle};

  // It is given back only once it is whole.
  Snapshot filling = std::move(snapshot);
  if (filling) {
    const bool isReusable = filling.state_->users == 1 && &filling.state_->core == this;
    const bool ranUserCode = !isReusable || Empty(*filling.state_);
    if (!isReusable) filling = {};
    // That may have done anything, if only by letting go of a handle.
    if (const Obstacle obstacle = ranUserCode ? JudgeFrames() : Obstacle()) return {nullptr, obstacle};
  }
  if (!filling) {
    filling.state_ = new SavedState(*this);
    Retain();
  }

  SavedState& saved = *filling.state_;
  saved.era = era_;
  SaveTimetable(saved.timetable);
  SaveTasks(saved);
  SaveOwnersAndChannels(saved);
  if (scene != nullptr) scene->save(scheduler_, saved.behaviours);
  if (std::exception_ptr error = SaveBlocksWithCode(saved, copiers)) return {nullptr, {}, std::move(error)};
  snapshot = std::move(filling);
  return {};
}

void Core::SaveTasks(SavedState& saved) {
  saved.blockless.clear();
  saved.ended.clear();
  char* next = saved.plainFrames.Data();
  char* limit = next + saved.plainFrames.Size();
  tasks_.Save(saved.timetable.tree, [&](Index id, const Task& task) {
    if (!task.isRoutine) {
      if (task.isRoot) saved.ended.push_back(id);
      if (!HasBlock(task)) return saved.blockless.push_back(id);
    }
    const std::size_t size = functions_.PlainSize(task);
    if (size == 0) return;
    if (static_cast<std::size_t>(limit - next) < size) {
      const auto used = static_cast<std::size_t>(next - saved.plainFrames.Data());
      saved.plainFrames.Reserve(CountPlainBytes(), kBlockGrain, used);
      next = saved.plainFrames.Data() + used;
      limit = saved.plainFrames.Data() + saved.plainFrames.Size();
    }
    CopyGrains(next, static_cast<const char*>(task.block), size);
    next += size;
  });
  // What the last snapshot of a row retired must be gone before this one can retire anything there.
  reservations_.Reclaim();
  reservations_.Reserve(saved.timetable.tree.tasks.words);
  saved.reservesRows = true;
}

void Core::SaveOwnersAndChannels(SavedState& saved) {
  saved.lastSerial = serials_;
  saved.owners.clear();
  owners_.Used().ForEach([&](Index index) {
    const OwnerState& owner = owners_[index];
    if (owner.HasCoroutines() || !owner.active || owner.paused) saved.owners.push_back({index, owner});
  });

  saved.channels.clear();
  channels_.Used().ForEach([&](Index index) {
    if (channels_[index].listeners != kNone) saved.channels.push_back({index, channels_[index]});
  });
  saved.hasLocalSignals = false;
  for (std::size_t place = 0; place < survey_.Signals().size(); ++place) {
    const Index index = ChannelOf(*survey_.Signals()[place]);
    if (index == kNone || channels_[index].listeners == kNone) continue;
    const auto isBefore = [index](const SavedChannel& channel) { return channel.index < index; };
    std::partition_point(saved.channels.begin(), saved.channels.end(), isBefore)->place = place;
    saved.hasLocalSignals = true;
  }
}

std::size_t Core::CountPlainBytes() const {
  std::size_t bytes = 0;
  tasks_.Used().ForEach([&](Index id) {
    if (HasBlock(tasks_[id])) bytes += functions_.PlainSize(tasks_[id]);
  });
  return bytes;
}

std::exception_ptr Core::CopyBlock(const SavedBlock& block, void* to, const void* from, Copiers copiers) {
  const RoutineType& type = *block.live.type;
  if (!block.hasEnded) return copiers.frame(type.shape, to, from);
  std::memcpy(to, from, type.result->size);
  return type.result->copy != nullptr ? copiers.field(*type.result, to, from) : nullptr;
}

std::exception_ptr Core::SaveBlocksWithCode(SavedState& saved, Copiers copiers) {
  saved.blocks = blocks_;
  saved.fixups = fixups_;
  saved.tracesConditions = survey_.HasMovingMemory();
  if (blocks_.empty()) return nullptr;

  const auto roundUp = [](std::size_t size, std::size_t alignment) {
    return (size + alignment - 1) & ~(alignment - 1);
  };
  std::size_t size = 0;
  std::size_t alignment = 1;
  for (const SavedBlock& block : saved.blocks) {
    size = roundUp(size, block.live.type->alignment) + block.live.type->shape.size;
    alignment = std::max(alignment, block.live.type->alignment);
  }
  saved.copies.Reserve(size, alignment, 0);

  const Frozen frozen(*this);
  size = 0;
  for (SavedBlock& block : saved.blocks) {
    char* const copy = saved.copies.Data() + roundUp(size, block.live.type->alignment);
    size = static_cast<std::size_t>(copy - saved.copies.Data()) + block.live.type->shape.size;
    if (std::exception_ptr error = CopyBlock(block, copy, block.live.block, copiers)) return error;
    block.copy = copy;
  }
  // The copies' destructors will run, and must not find the live frames.
  if (!saved.fixups.empty()) {
    TraceCopies(saved);
    survey_.Apply(saved.fixups, true);
  }
  return nullptr;
}

bool Core::Empty(SavedState& saved) {
  bool runsUserCode = !saved.blocks.empty() || !saved.timetable.failures.rows.empty();
  {
    const Quiet quiet(runtime_.quietFlag());
    std::for_each(saved.blocks.rbegin(), saved.blocks.rend(), DestroyCopy);
    saved.blocks.clear();
    saved.timetable.failures.rows.clear();
  }
  if (std::exchange(saved.reservesRows, false)) reservations_.Cancel(saved.timetable.tree.tasks.words);
  // Running code may still be reading the result in a retired block.
  if (!IsRunningUserCode()) reservations_.Reclaim();
  if (scene != nullptr && scene->release(scheduler_, saved.behaviours)) runsUserCode = true;
  return runsUserCode;
}

void Core::Drop(SavedState* saved) {
  if (--saved->users != 0) return;
  Core& core = saved->core;
  core.Empty(*saved);
  delete saved;
  core.Release();
}

}  // namespace mn::detail

namespace mn {

Snapshot::Snapshot(const Snapshot& other) noexcept : state_(other.state_) {
  if (state_ != nullptr) ++state_->users;
}

Snapshot::~Snapshot() {
  if (state_ != nullptr) detail::Core::Drop(state_);
}

}  // namespace mn
