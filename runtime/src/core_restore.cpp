// Restoring a snapshot. Every frame goes back to the block that it had, and every task to its row.
#include <algorithm>
#include <utility>

#include "core.hpp"
#include "saved_state.hpp"

namespace mn::detail {

Core::Frozen::Frozen(Core& core) : run_(core) { core.frozen_ = true; }

Core::Frozen::~Frozen() {
  Core& core = run_.core;
  core.frozen_ = false;
  for (const Index channel : core.deadChannels_) core.RemoveChannel(channel);
  core.deadChannels_.clear();
  for (const Index owner : core.deadOwners_) core.RemoveOwner(owner);
  core.deadOwners_.clear();
  for (const Index root : core.unpinned_) core.RemoveIfUnwanted(root);
  core.unpinned_.clear();
}

SnapshotFailure Core::Restore(Snapshot snapshot, Copiers copiers) {
  if (IsInFrame() || IsRunningUserCode()) return {"a snapshot can be restored only between frames"};
  if (!snapshot) return {"cannot restore an empty Snapshot"};
  SavedState& saved = *snapshot.state_;
  if (&saved.core != this) return {"cannot restore another scheduler's Snapshot"};
  if (!HasOwnersFor(saved))
    return {"cannot restore: an owner of the snapshot's coroutines has been destroyed"};

  std::exception_ptr error;
  {
    const Frozen frozen(*this);
    DestroyPresentFrames();
    ReleasePresentBlocks(saved);
    RestoreTables(saved);
    RestoreOwners(saved);
    error = RestoreBlocksWithCode(saved, copiers);
    RestoreChannels(saved, !error);
  }
  if (error) {
    const Quiet quiet;
    StopAll(kNone);
  }
  reservations_.Reclaim(tasks_);
  Announce(FrameMoment::Restored);
  return {nullptr, {}, std::move(error)};
}

bool Core::HasOwnersFor(const SavedState& saved) const {
  for (Index owner = kSchedulerOwner; owner < saved.owners.End(); ++owner) {
    const OwnerState& then = saved.owners[owner];
    const bool isNeeded = then.coroutines != kNone || then.locks != kNone;
    if (isNeeded && (owners_[owner].serial != then.serial || owners_[owner].destroyed)) return false;
  }
  return true;
}

void Core::DestroyPresentFrames() {
  ListBlocksWithCode(blocks_);
  for (auto block = blocks_.rbegin(); block != blocks_.rend(); ++block) {
    if (!block->isPlain) DestroyFrame(block->task);
  }
  // Last, since a destructor above may have read one through a handle.
  for (const SavedBlock& block : blocks_) {
    if (block.isPlain || block.live.type->destroyResult == nullptr) continue;
    tasks_[block.task].status = Status::Stopped;
    block.live.type->destroyResult(block.live.block);
  }
}

// A row that has a block both now and in the snapshot has the same one.
void Core::ReleasePresentBlocks(const SavedState& saved) {
  const auto release = [this](Index id) {
    if (tasks_[id].status == Status::Failed) return;
    const EndedRoutine ended = TakeBlock(id);
    if (ended.block != nullptr && !ended.isReserved) {
      FreeBlock(ended.block, ended.type->shape.size, ended.type->alignment);
    }
  };
  std::for_each(saved.vacant.begin(), saved.vacant.end(), release);
  std::for_each(saved.blockless.begin(), saved.blockless.end(), release);
  for (Index id = saved.end; id < tasks_.End(); ++id) release(id);

  const auto isWanted = [&](const Reservations::Block& block) {
    if (block.task >= saved.end) return false;
    const Task& then = saved.timetable.tasks_[block.task];
    return HasBlock(then) && then.block == block.routine.block;
  };
  auto& retired = reservations_.blocks;
  retired.erase(std::remove_if(retired.begin(), retired.end(), isWanted), retired.end());
}

void Core::RestoreTables(const SavedState& saved) {
  CopyFrom(saved.timetable);
  const char* next = saved.plainFrames.Data();
  tasks_.CopyRowsFrom(saved.timetable.tasks_, [&](Index /*id*/, const Task& task) {
    if (!task.isRoutine && !HasBlock(task)) return;
    const std::size_t size = functions_.PlainSize(task.function);
    if (size == 0) return;
    CopyGrains(static_cast<char*>(task.block), next, size);
    next += size;
  });

  // A handle from after the snapshot keeps its row, as a coroutine that was stopped.
  reservations_.rows.clear();
  pins_.Reserve(tasks_.End());
  const auto vacate = [this](Index id) {
    Task& task = tasks_[id] = {};
    if (pins_[id] == 0) return RecycleRow(id);
    task.isRoot = true;
    task.status = Status::Stopped;
  };
  for (Index id = tasks_.End(); id-- > saved.end;) vacate(id);
  std::for_each(saved.vacant.begin(), saved.vacant.end(), vacate);
  for (const Index root : saved.ended) {
    if (pins_[root] == 0) unpinned_.push_back(root);
  }
}

void Core::RestoreOwners(const SavedState& saved) {
  for (Index owner = kSchedulerOwner; owner < owners_.End(); ++owner) {
    OwnerState& now = owners_[owner];
    if (owner < saved.owners.End() && saved.owners[owner].serial == now.serial && !now.destroyed) {
      now = saved.owners[owner];
    } else {
      now.coroutines = now.locks = kNone;
    }
  }
}

std::exception_ptr Core::RestoreBlocksWithCode(SavedState& saved, Copiers copiers) {
  std::size_t built = 0;
  std::exception_ptr error;
  for (; built < saved.blocks.size(); ++built) {
    const SavedBlock& block = saved.blocks[built];
    error = CopyBlock(block, block.live.block, block.copy, copiers);
    if (error) break;
  }
  if (!error) {
    if (!saved.fixups.empty() || !saved.signals.empty()) {
      TraceSaved(saved, false, *this);
      survey_.Apply(saved.fixups, false);
    }
    return nullptr;
  }

  // What is left must be fit to be stopped: no frames, and no results.
  for (std::size_t index = saved.blocks.size(); index-- > 0;) {
    const SavedBlock& block = saved.blocks[index];
    if (block.isPlain) continue;
    const RoutineType& type = *block.live.type;
    if (block.hasEnded) tasks_[block.task].status = Status::Stopped;
    if (index < built) {
      DestroyFrame(block.task);
      if (type.destroyResult != nullptr) type.destroyResult(block.live.block);
    }
    tasks_[block.task].isRoutine = false;
    if (type.emptyResult != nullptr) type.emptyResult(block.live.block);
  }
  return error;
}

void Core::RestoreChannels(const SavedState& saved, bool hasLocalSignals) {
  for (Index channel = 1; channel < channels_.End(); ++channel) channels_[channel].listeners = kNone;
  const auto give = [this](Index ring, Index channel) {
    channels_[channel].listeners = ring;
    for (Index each = ring; each != kNone; each = NextInRing(listeners_, ring, each)) {
      listeners_[each].source = channel;
    }
  };

  PooledVector<Index> heirs(saved.channels.End());
  for (const SavedSignal& signal : saved.signals) {
    if (hasLocalSignals) heirs[signal.channel] = Subscribe(*survey_.Signals()[signal.place]);
  }
  for (Index channel = 1; channel < saved.channels.End(); ++channel) {
    const Channel& then = saved.channels[channel];
    if (then.listeners == kNone) continue;
    if (heirs[channel] != kNone) {
      give(then.listeners, heirs[channel]);
    } else if (channels_[channel].serial == then.serial) {
      channels_[channel].listeners = then.listeners;
    } else {
      deadChannels_.push_back(channels_.Add({}));
      give(then.listeners, deadChannels_.back());
    }
  }
}

}  // namespace mn::detail
