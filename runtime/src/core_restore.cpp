// Restoring a snapshot. Every frame goes back to the block that it had, and every task to its row.
#include <algorithm>
#include <utility>

#include "core.hpp"
#include "saved_state.hpp"

namespace mn::detail {

namespace {

/// `handle` may run user code, which may change `rows`.
template <class Handler>
void Drain(IndexSet& rows, Handler handle) {
  while (const Index row = rows.First()) {
    rows.Erase(row);
    handle(row);
  }
}

}  // namespace

Core::Frozen::Frozen(Core& core)
    : run_(core), quiet_(core.runtime_.quietFlag()), wasFrozen_(std::exchange(core.frozen_, true)) {}

Core::Frozen::~Frozen() {
  if (wasFrozen_) return;
  Core& core = run_.core;
  core.frozen_ = false;
  Drain(core.deadChannels_, [&](Index channel) { core.RemoveChannel(channel); });
  Drain(core.deadOwners_, [&](Index owner) { core.RemoveOwner(owner); });
  Drain(core.unpinned_, [&](Index root) { core.RemoveIfUnwanted(root); });
}

SnapshotFailure Core::Restore(Snapshot snapshot, Copiers copiers) {
  if (&runtime_ != &kThisRuntime) return {kOtherRuntime};
  if (IsInFrame() || IsRunningUserCode()) return {"a snapshot can be restored only between frames"};
  if (!snapshot) return {"cannot restore an empty Snapshot"};
  SavedState& saved = *snapshot.state_;
  if (&saved.core != this) return {"cannot restore another scheduler's Snapshot"};
  if (const Refusal missing = FindMissing(saved)) return {missing};
  if (saved.era != era_) {
    return {
        "cannot restore: a behaviour whose deleting an older snapshot put off has since changed the run from "
        "its "
        "destructor; do that work in OnDisable"};
  }

  // All that can throw.
  ListBlocksWithCode(blocks_);
  later_.Reserve(tasks_.End());

  std::exception_ptr error;
  {
    const Frozen frozen(*this);
    DestroyPresentFrames();
    if (scene != nullptr) scene->restore(scheduler_, saved.behaviours);
    RemoveLaterTasks(saved);
    RestoreTimetable(saved.timetable);
    RestoreTasks(saved);
    RestoreOwners(saved);
    error = RestoreBlocksWithCode(saved, copiers);
    RestoreChannels(saved, error);
  }
  if (error) {
    const Quiet quiet;
    StopAll(kNone);
  }
  reservations_.Reclaim();
  if (!error && FindMissing(saved) != nullptr) {
    return {
        "the restore destroyed what held an owner or a signal that its snapshot needs, so the run will "
        "differ"};
  }
  return {nullptr, {}, std::move(error)};
}

Refusal Core::FindMissing(const SavedState& saved) const {
  for (const auto& [index, then] : saved.owners) {
    if (then.HasCoroutines() && (owners_[index].serial != then.serial || owners_[index].destroyed)) {
      return "cannot restore: an owner of the snapshot's coroutines has been destroyed";
    }
  }
  for (const SavedChannel& channel : saved.channels) {
    if (channel.place == SavedChannel::kNotLocal && channels_[channel.index].serial != channel.state.serial) {
      return "cannot restore: a signal that the snapshot's coroutines wait on has been destroyed";
    }
  }
  return nullptr;
}

// Those in `blocks_`.
void Core::DestroyPresentFrames() {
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

// Leaves in `later_`, parked, the rows that handles from after the snapshot keep. A row that has a block both
// now and in the snapshot has the same one.
void Core::RemoveLaterTasks(const SavedState& saved) {
  const auto releaseBlock = [this](Index id) {
    if (!HasBlock(tasks_[id])) return;
    const EndedRoutine ended = TakeBlock(id);
    if (!ended.isReserved) FreeBlock(ended.block, ended.size, ended.alignment);
  };
  std::for_each(saved.blockless.begin(), saved.blockless.end(), releaseBlock);

  tasks_.Used().ForEachWord([this](IndexSet::Word rows) { later_.Insert(rows); });
  for (const IndexSet::Word& rows : saved.timetable.tree.tasks.words) later_.Erase(rows);
  later_.ForEach([&](Index id) {
    releaseBlock(id);
    const bool isKept = tasks_[id].isRoot && pins_[id] != 0;
    tasks_[id] = {};
    tasks_.Park(id);
    if (isKept) return;
    later_.Erase(id);
    reservations_.ReleaseRow(id);
  });
}

void Core::RestoreTasks(const SavedState& saved) {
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
    if (pins_[root] == 0) unpinned_.Insert(root);
  }
}

void Core::RestoreOwners(const SavedState& saved) {
  owners_.Used().ForEach([&](Index index) {
    OwnerState& now = owners_[index];
    if (now.serial <= saved.lastSerial) {
      now = {now.serial};
    } else {
      now.coroutines = now.locks = kNone;
    }
  });
  for (const auto& [index, then] : saved.owners) {
    if (owners_[index].serial == then.serial && !owners_[index].destroyed) owners_[index] = then;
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
    if (!saved.fixups.empty() || saved.hasLocalSignals) {
      // The survey has had room for this since the snapshot was taken.
      survey_.Clear();
      for (const SavedBlock& block : saved.blocks) TraceSavedBlock(block, block.live.block);
      if (saved.tracesConditions) TraceConditions();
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

// After an error every coroutine is about to be stopped, so its waiters need no signal.
void Core::RestoreChannels(const SavedState& saved, std::exception_ptr& error) {
  channels_.Used().ForEach([this](Index index) { channels_[index].listeners = kNone; });
  for (const SavedChannel& channel : saved.channels) {
    Index ring = channel.state.listeners;
    Index heir = channel.index;
    if (!error && channel.place != SavedChannel::kNotLocal &&
        !Fits([&] { heir = Subscribe(*survey_.Signals()[channel.place]); })) {
      error = OutOfMemory();
    }
    if (error) {
      while (const Index each = ring) {
        tasks_[listeners_[each].task].wait = Wait::None;
        RemoveFromRing(listeners_, ring, each);
        listeners_.Remove(each);
      }
      continue;
    }
    channels_[heir].listeners = ring;
    if (heir == channel.index) continue;
    for (Index each = ring; each != kNone; each = NextInRing(listeners_, ring, each))
      listeners_[each].source = heir;
  }
}

}  // namespace mn::detail
