// Restoring a snapshot. Every frame goes back to the block that it had, and every task to its row.
#include <algorithm>
#include <utility>

#include "pool_blocks.hpp"
#include "rollback.hpp"

namespace mn::detail {

Refusal Rollback::Restore(Snapshot snapshot, Attempts& attempts) {
  if (core_.IsBusy()) return "a snapshot can be restored only between frames";
  if (!snapshot) return "cannot restore an empty Snapshot";
  SavedState& saved = *snapshot.state_;
  if (&saved.core != &core_) return "cannot restore another scheduler's Snapshot";
  if (const Refusal missing = FindMissing(saved)) return missing;
  if (saved.era != core_.era_) {
    return "cannot restore: a behaviour whose deleting an older snapshot put off has since changed the run "
           "from "
           "its destructor; do that work in OnDisable";
  }

  // All that can throw.
  ListBlocksWithCode(blocks_);
  later_.Reserve(tasks_.End());

  bool isWhole = false;
  {
    const Core::Frozen frozen(core_);
    DestroyPresentFrames();
    if (core_.scene != nullptr) core_.scene->restore(core_.scheduler_, saved.behaviours);
    RemoveLaterTasks(saved);
    core_.RestoreTimetable(saved.timetable);
    RestoreTasks(saved);
    core_.owners_.Restore(saved.owners);
    core_.areHoldsStale_ = core_.holds_.WereEverUsed() || core_.owners_.AreExtended();
    isWhole = RestoreChannels(saved, RestoreBlocksWithCode(saved, attempts), attempts);
  }
  if (!isWhole) {
    const Quiet quiet;
    core_.StopAll(kNone);
  }
  reservations_.Reclaim();
  if (!isWhole || FindMissing(saved) == nullptr) return nullptr;
  return "the restore destroyed what held an owner or a signal that its snapshot needs, so the run will "
         "differ";
}

Refusal Rollback::FindMissing(const SavedState& saved) const {
  if (core_.owners_.LacksObject(saved.owners))
    return "cannot restore: an owner of the snapshot's coroutines, or the parent of one of its owners, has "
           "been destroyed";
  for (const SavedChannel& channel : saved.channels) {
    if (channel.place == SavedChannel::kNotLocal &&
        core_.channels_[channel.index].serial != channel.state.serial) {
      return "cannot restore: a signal or an event that the snapshot's coroutines wait on has been destroyed";
    }
  }
  return nullptr;
}

// Those in `blocks_`.
void Rollback::DestroyPresentFrames() {
  for (auto block = blocks_.rbegin(); block != blocks_.rend(); ++block) {
    if (!block->isPlain) core_.DestroyFrame(block->task);
  }
  // Last, since a destructor above may have read one through a handle.
  for (const SavedBlock& block : blocks_) {
    if (block.isPlain || block.live.type->destroyResult == nullptr) continue;
    tasks_[block.task].status = Status::Stopped;
    block.live.type->destroyResult(block.live.block);
  }
}

// Leaves in `later_`, parked, the rows that handles from after the snapshot keep. A row that has a block both
// now and in the snapshot has the same one.
void Rollback::RemoveLaterTasks(const SavedState& saved) {
  const auto releaseBlock = [this](Index id) {
    if (!HasBlock(tasks_[id])) return;
    const EndedRoutine ended = core_.TakeBlock(id);
    if (!ended.isReserved) FreeBlock(ended.block, ended.size, ended.alignment);
  };
  std::for_each(saved.blockless.begin(), saved.blockless.end(), releaseBlock);

  tasks_.Used().ForEachWord([this](IndexSet::Word rows) { later_.Insert(rows); });
  for (const IndexSet::Word& rows : saved.timetable.tree.tasks.words) later_.Erase(rows);
  later_.ForEach([&](Index id) {
    releaseBlock(id);
    const bool isKept = tasks_[id].isRoot && core_.pins_[id] != 0;
    tasks_[id] = {};
    tasks_.Park(id);
    if (isKept) return;
    later_.Erase(id);
    reservations_.ReleaseRow(id);
  });
}

void Rollback::RestoreTasks(const SavedState& saved) {
  const char* next = saved.plainFrames.Data();
  tasks_.Restore(saved.timetable.tree, [&](Index /*id*/, const Task& task) {
    if (!task.isRoutine && !HasBlock(task)) return;
    const std::size_t size = functions_.PlainSize(task);
    if (size == 0) return;
    CopyGrains(static_cast<char*>(task.block), next, size);
    next += size;
  });
  for (const IndexSet::Word& rows : saved.timetable.tree.tasks.words) {
    reservations_.ReviveRows(rows);
    reservations_.WithRetiredBlocks(rows).ForEach([this](Index id) {
      if (HasBlock(tasks_[id])) reservations_.ReviveBlock(id);
    });
  }

  Drain(later_, [this](Index id) {
    tasks_.Unpark(id);
    tasks_[id].isRoot = true;
    tasks_[id].status = Status::Stopped;
  });
  for (const Index root : saved.ended) {
    if (core_.HandlesTo(root) == 0) core_.unpinned_.Insert(root);
  }
}

bool Rollback::RestoreBlocksWithCode(SavedState& saved, Attempts& attempts) {
  std::size_t built = 0;
  Copier copier(attempts, &kPoolBlocks);
  for (; built < saved.blocks.size(); ++built) {
    const SavedBlock& block = saved.blocks[built];
    if (!CopyBlock(block, block.live.block, block.copy, copier)) break;
  }
  if (built == saved.blocks.size()) {
    if (!saved.fixups.empty() || saved.hasLocalSignals) {
      // The survey has had room for this since the snapshot was taken.
      survey_.Clear();
      for (const SavedBlock& block : saved.blocks) TraceSavedBlock(block, block.live.block);
      if (saved.tracesWaits) TraceWaits();
      survey_.Apply(saved.fixups, false);
    }
    return true;
  }

  // What is left must be fit to be stopped: no frames, and no results.
  for (std::size_t index = saved.blocks.size(); index-- > 0;) {
    const SavedBlock& block = saved.blocks[index];
    if (block.isPlain) continue;
    const RoutineType& type = *block.live.type;
    if (block.hasEnded) tasks_[block.task].status = Status::Stopped;
    if (index < built) {
      core_.DestroyFrame(block.task);
      if (type.destroyResult != nullptr) type.destroyResult(block.live.block);
    }
    tasks_[block.task].isRoutine = false;
    if (type.emptyResult != nullptr) type.emptyResult(block.live.block);
  }
  return false;
}

// After an error every coroutine is about to be stopped, so its waiters need no signal.
bool Rollback::RestoreChannels(const SavedState& saved, bool isWhole, Attempts& attempts) {
  core_.channels_.Used().ForEach([this](Index index) {
    Channel& channel = core_.channels_[index];
    channel = {channel.serial, channel.signal};
  });
  for (const SavedChannel& channel : saved.channels) {
    Index heir = channel.index;
    if (isWhole && channel.place != SavedChannel::kNotLocal)
      isWhole = attempts.Run([&] { heir = core_.Subscribe(*survey_.Signals()[channel.place]); });
    if (!isWhole) {
      core_.listeners_.Abandon(channel.state.listeners);
      Channel orphaned = channel.state;
      core_.events_.Close(orphaned, {});
      continue;
    }
    Channel& restored = core_.channels_[heir];
    restored = {restored.serial, restored.signal, channel.state.listeners, channel.state.readings,
                channel.state.blank};
    if (heir == channel.index) continue;
    core_.events_.Rehome(heir);
    core_.listeners_.Rehome(heir);
  }
  return isWhole;
}

}  // namespace mn::detail
