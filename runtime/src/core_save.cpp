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
  const std::size_t first = chosen_.size();
  for (Index id = 1; id < tasks_.End(); ++id) {
    if (!HasBlock(tasks_[id]) || functions_.PlainSize(tasks_[id].function) != 0) continue;
    const Index root = tasks_.RootOf(id);
    chosen_.push_back({tasks_[root].order, root});
  }
  std::sort(chosen_.begin() + static_cast<std::ptrdiff_t>(first), chosen_.end(),
            [](const Chosen& a, const Chosen& b) { return a.order < b.order; });
  for (std::size_t i = first; i < chosen_.size(); ++i) {
    if (i != first && chosen_[i].root == chosen_[i - 1].root) continue;
    for (Index id = chosen_[i].root; id != kNone; id = tasks_.Following(id)) ListBlock(id, false, blocks);
  }
  chosen_.resize(first);
}

void Core::ListBlock(Index id, bool isBystander, SavedBlocks& blocks) {
  const Task& task = tasks_[id];
  if (!HasBlock(task)) return;
  blocks.push_back({{&functions_.Type(task.function), task.block},
                    id,
                    !task.isRoutine,
                    functions_.PlainSize(task.function) != 0,
                    isBystander,
                    nullptr});
}

// Any coroutine may have been handed an address in the memory that another's local owns.
void Core::ListBystanders(SavedBlocks& blocks) {
  PooledVector<char> isListed(tasks_.End());
  for (const SavedBlock& block : blocks) isListed[block.task] = 1;
  for (Index id = 1; id < tasks_.End(); ++id) {
    if (isListed[id] == 0 && HasBlock(tasks_[id]) && functions_.HoldsAddresses(tasks_[id].function)) {
      ListBlock(id, true, blocks);
    }
  }
}

void Core::TraceSavedBlock(const SavedBlock& block, const void* address) {
  const RoutineType& type = *block.live.type;
  if (!block.isBystander) survey_.StayingFrame(address, type.shape.size);
  if (!block.hasEnded) return TraceFrame(type.shape, address, survey_);

  const Tracer::Scope scope(survey_);
  survey_.at = {type.identify(address).name, "(result)", address, type.result->size};
  if ((type.result->traits & kUncopyable) != 0) survey_.Tracer::Refuse(kTypeIsUncopyable);
  if (type.result->trace != nullptr) type.result->trace(address, survey_);
}

// A condition that is used in place may be an element of a local container.
void Core::TraceConditions(Timetable& timetable) {
  PassQueue& queue = timetable.conditionQueue_;
  for (std::size_t position = 0; position < queue.Size(); ++position) {
    const Turn& turn = queue[position];
    if (turn.task == kNone || turn.callee == kNone) continue;
    const Tracer::Scope scope(survey_);
    const Task& task = tasks_[turn.task];
    survey_.at = {functions_.Identity(task.function).name, "(wait)"};
    TraceReference(static_cast<const void*>(&timetable.conditions_[turn.callee].object), survey_);
  }
}

void Core::TraceSaved(const SavedState& saved, bool inCopies, Timetable& timetable) {
  survey_.Clear();
  for (const SavedBlock& block : saved.blocks)
    TraceSavedBlock(block, inCopies ? block.copy : block.live.block);
  if (saved.tracesConditions) TraceConditions(timetable);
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
    TraceConditions(*this);
  }
  return survey_.Judge(fixups_);
}

SnapshotFailure Core::Save(Snapshot& snapshot, Copiers copiers) {
  if (IsInFrame() || IsRunningUserCode()) return {"a snapshot can be taken only between frames"};
  if (const Obstacle obstacle = JudgeFrames()) return {nullptr, obstacle};

  const SavedState* const old = snapshot.state_;
  if (old != nullptr) {
    const bool runsDestructors = !old->blocks.empty() || old->timetable.failures_.End() > 1;
    if (old->users == 1 && &old->core == this) {
      Empty(*snapshot.state_);
    } else {
      snapshot = {};
    }
    // They may have done anything, if only by letting go of a handle.
    if (const Obstacle obstacle = runsDestructors ? JudgeFrames() : Obstacle()) {
      snapshot = {};
      return {nullptr, obstacle};
    }
  }
  if (snapshot.state_ == nullptr) {
    snapshot.state_ = new SavedState(*this);
    Retain();
  }

  SavedState& saved = *snapshot.state_;
  SaveTables(saved);
  std::exception_ptr error = SaveBlocksWithCode(saved, copiers);
  if (error) snapshot = {};
  return {nullptr, {}, std::move(error)};
}

void Core::SaveTables(SavedState& saved) {
  saved.timetable.CopyFrom(*this);
  saved.owners.CopyFrom(owners_);
  saved.channels.CopyFrom(channels_);
  saved.vacant = tasks_.Unused();
  saved.vacant.insert(saved.vacant.end(), reservations_.rows.begin(), reservations_.rows.end());
  saved.blockless.clear();
  saved.ended.clear();

  char* next = saved.plainFrames.Data();
  char* limit = next + saved.plainFrames.Size();
  saved.timetable.tasks_.CopyRowsFrom(tasks_, [&](Index id, const Task& task) {
    if (!task.isRoutine) {
      if (task.isRoot) saved.ended.push_back(id);
      if (!HasBlock(task)) {
        if (task.isRoot || task.parent != kNone) saved.blockless.push_back(id);
        return;
      }
    }
    const std::size_t size = functions_.PlainSize(task.function);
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
  reservations_.Reserve(tasks_.End(), saved.vacant);
  saved.end = tasks_.End();
}

std::size_t Core::CountPlainBytes() const {
  std::size_t bytes = 0;
  for (Index id = 1; id < tasks_.End(); ++id) {
    if (HasBlock(tasks_[id])) bytes += functions_.PlainSize(tasks_[id].function);
  }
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
  saved.signals.clear();
  if (blocks_.empty()) return nullptr;
  for (std::size_t place = 0; place < survey_.Signals().size(); ++place) {
    if (const Index channel = ChannelOf(*survey_.Signals()[place])) saved.signals.push_back({place, channel});
  }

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
    TraceSaved(saved, true, saved.timetable);
    survey_.Apply(saved.fixups, true);
  }
  return nullptr;
}

void Core::Empty(SavedState& saved) {
  {
    const Quiet quiet;
    std::for_each(saved.blocks.rbegin(), saved.blocks.rend(), DestroyCopy);
    saved.blocks.clear();
    saved.timetable.failures_.CopyFrom({});
  }
  if (saved.end != 0) reservations_.Cancel(std::exchange(saved.end, 0), saved.vacant);
  // Running code may still be reading the result in a retired block.
  if (!IsRunningUserCode()) reservations_.Reclaim(tasks_);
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
