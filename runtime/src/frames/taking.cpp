// Taking and dropping snapshots.
#include <algorithm>
#include <utility>

#include "pool_blocks.hpp"
#include "rollback.hpp"

namespace mn::detail {
namespace {

void DestroyCopy(const SavedBlock& block) {
  if (block.copy == nullptr || block.isPlain) return;
  const RoutineType& type = *block.live.type;
  if (!block.hasEnded) type.destroyFrame(block.copy);
  if (type.destroyResult != nullptr) type.destroyResult(block.copy);
}

// Returns whether it has a block all the same.
bool NoteFrameless(SavedState& saved, Index id, const Task& task) {
  if (task.isRoot) saved.ended.push_back(id);
  if (!HasBlock(task)) saved.blockless.push_back(id);
  return HasBlock(task);
}

}  // namespace

Rollback& Rollback::Of(Core& core) {
  if (!core.rollback_) core.rollback_ = {new Rollback(core), [](Rollback* rollback) { delete rollback; }};
  return *core.rollback_;
}

Refusal Rollback::Take(Snapshot& snapshot, Attempts& attempts) {
  if (core_.IsBusy()) return "a snapshot can be taken only between frames";
  attempts.obstacle = JudgeFrames();
  if (attempts.obstacle) return nullptr;

  // It is given back only once it is whole.
  Snapshot filling = std::move(snapshot);
  if (filling) {
    const bool isReusable = filling.state_->users == 1 && &filling.state_->core == &core_;
    const bool ranUserCode = !isReusable || Empty(*filling.state_);
    if (!isReusable) filling = {};
    // That may have done anything, if only by letting go of a handle.
    if (ranUserCode) attempts.obstacle = JudgeFrames();
    if (attempts.obstacle) return nullptr;
  }
  if (!filling) {
    filling.state_ = new SavedState(core_);
    core_.Retain();
  }

  SavedState& saved = *filling.state_;
  saved.era = core_.era_;
  core_.SaveTimetable(saved.timetable);
  SaveTasks(saved);
  core_.owners_.Save(saved.owners);
  SaveChannels(saved);
  if (core_.scene != nullptr) core_.scene->save(core_.scheduler_, saved.behaviours);
  if (SaveBlocksWithCode(saved, attempts)) snapshot = std::move(filling);
  return nullptr;
}

void Rollback::SaveTasks(SavedState& saved) {
  saved.blockless.clear();
  saved.ended.clear();
  char* next = saved.plainFrames.Data();
  char* limit = next + saved.plainFrames.Size();
  // The cursors are captured by value, so that they stay in registers.
  tasks_.Save(saved.timetable.tree, [this, &saved, next, limit](Index id, const Task& task) mutable {
    if (MN_DETAIL_UNLIKELY(!task.isRoutine) && !NoteFrameless(saved, id, task)) return;
    const std::size_t size = functions_.PlainSize(task);
    if (size == 0) return;
    if (MN_DETAIL_UNLIKELY(static_cast<std::size_t>(limit - next) < size)) {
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

void Rollback::SaveChannels(SavedState& saved) {
  saved.channels.clear();
  core_.channels_.Used().ForEach([&](Index index) {
    if (core_.channels_[index].IsInUse()) saved.channels.push_back({index, core_.channels_[index]});
  });
  saved.hasLocalSignals = false;
  for (std::size_t place = 0; place < survey_.Signals().size(); ++place) {
    const Index index = core_.ChannelOf(*survey_.Signals()[place]);
    if (index == kNone || !core_.channels_[index].IsInUse()) continue;
    const auto isBefore = [index](const SavedChannel& channel) { return channel.index < index; };
    std::partition_point(saved.channels.begin(), saved.channels.end(), isBefore)->place = place;
    saved.hasLocalSignals = true;
  }
}

std::size_t Rollback::CountPlainBytes() const {
  std::size_t bytes = 0;
  tasks_.Used().ForEach([&](Index id) {
    if (HasBlock(tasks_[id])) bytes += functions_.PlainSize(tasks_[id]);
  });
  return bytes;
}

bool Rollback::CopyBlock(const SavedBlock& block, void* to, const void* from, Copier& copier) {
  const RoutineType& type = *block.live.type;
  if (!block.hasEnded) return copier.CopyFrame(type.shape, to, from, StateOf(type.shape, from));
  return copier.CopyObject(type.resultTraits != 0 ? *ResultOf(type).type : kBytes, to, from, type.shape.size);
}

bool Rollback::SaveBlocksWithCode(SavedState& saved, Attempts& attempts) {
  saved.blocks = blocks_;
  saved.fixups = fixups_;
  saved.tracesWaits = survey_.HasMovingMemory();
  if (blocks_.empty()) return true;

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

  core_.savedPins_.Reserve(tasks_.End());
  const Core::Frozen frozen(core_, true);
  Copier copier(attempts, &kPoolBlocks);
  size = 0;
  for (SavedBlock& block : saved.blocks) {
    char* const copy = saved.copies.Data() + roundUp(size, block.live.type->alignment);
    size = static_cast<std::size_t>(copy - saved.copies.Data()) + block.live.type->shape.size;
    if (!CopyBlock(block, copy, block.live.block, copier)) return false;
    block.copy = copy;
  }
  // The copies' destructors will run, and must not find the live frames.
  if (!saved.fixups.empty()) {
    TraceCopies(saved);
    survey_.Apply(saved.fixups, true);
  }
  return true;
}

bool Rollback::Empty(SavedState& saved) {
  bool runsUserCode = !saved.blocks.empty() || saved.timetable.HasValues();
  {
    const Quiet quiet(core_.runtime_.quietFlag());
    std::for_each(saved.blocks.rbegin(), saved.blocks.rend(), DestroyCopy);
    saved.blocks.clear();
    saved.timetable.DropValues();
  }
  if (std::exchange(saved.reservesRows, false)) reservations_.Cancel(saved.timetable.tree.tasks.words);
  // Running code may still be reading the result in a retired block.
  if (!core_.IsRunningUserCode()) reservations_.Reclaim();
  if (core_.scene != nullptr && core_.scene->release(core_.scheduler_, saved.behaviours)) runsUserCode = true;
  return runsUserCode;
}

void Rollback::Drop(SavedState* saved) {
  if (--saved->users != 0) return;
  Core& core = saved->core;
  core.rollback_->Empty(*saved);
  delete saved;
  core.Release();
}

}  // namespace mn::detail

namespace mn {

detail::Refusal Scheduler::TrySave(Snapshot& snapshot, detail::Attempts& attempts) {
  if (&core_->Runtime() != &detail::kThisRuntime) return detail::kOtherRuntime;
  return detail::Rollback::Of(*core_).Take(snapshot, attempts);
}

detail::Refusal Scheduler::TryRestore(const Snapshot& snapshot, detail::Attempts& attempts) {
  if (&core_->Runtime() != &detail::kThisRuntime) return detail::kOtherRuntime;
  return detail::Rollback::Of(*core_).Restore(snapshot, attempts);
}

Snapshot::Snapshot(const Snapshot& other) noexcept : state_(other.state_) {
  if (state_ != nullptr) ++state_->users;
}

Snapshot::~Snapshot() {
  if (state_ != nullptr) detail::Rollback::Drop(state_);
}

}  // namespace mn
