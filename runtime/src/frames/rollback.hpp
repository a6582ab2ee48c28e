// Takes and restores the snapshots of one scheduler.
#pragma once

#include "../schedule/core.hpp"
#include "saved_state.hpp"
#include "survey.hpp"

namespace mn::detail {

inline const Field& ResultOf(const RoutineType& type) { return type.shape.fields[type.shape.fieldCount - 1]; }

class Rollback {
 public:
  static Rollback& Of(Core& core);

  /// Both leave an obstacle, or an exception of the user's, in `attempts`.
  Refusal Take(Snapshot& snapshot, Attempts& attempts);
  /// By value, since a destructor that it runs may drop the caller's.
  Refusal Restore(Snapshot snapshot, Attempts& attempts);
  static void Drop(SavedState* saved);

 private:
  explicit Rollback(Core& core) : core_(core) {}

  // judging.cpp
  Obstacle JudgeFrames();
  void ListBlocksWithCode(SavedBlocks& blocks);
  void ListBystanders(SavedBlocks& blocks);
  void ListBlock(Index id, bool isBystander, SavedBlocks& blocks);
  void TraceSavedBlock(const SavedBlock& block, const void* address);
  /// Of the coroutine whose blocks begin at this place in `blocks_`. Returns where the next one's do.
  std::size_t TraceCoroutine(std::size_t first);
  void TraceWait(Index task, void* const& object);
  void TraceWaits();
  void TraceMessages();
  void TraceCopies(SavedState& saved);

  // taking.cpp
  void SaveTasks(SavedState& saved);
  void SaveChannels(SavedState& saved);
  std::size_t CountPlainBytes() const;
  bool SaveBlocksWithCode(SavedState& saved, Attempts& attempts);
  static bool CopyBlock(const SavedBlock& block, void* to, const void* from, Copier& copier);
  /// Returns whether it ran user code.
  bool Empty(SavedState& saved);

  // restoring.cpp
  Refusal FindMissing(const SavedState& saved) const;
  void DestroyPresentFrames();
  void RemoveLaterTasks(const SavedState& saved);
  void RestoreTasks(const SavedState& saved);
  bool RestoreBlocksWithCode(SavedState& saved, Attempts& attempts);
  bool RestoreChannels(const SavedState& saved, bool isWhole, Attempts& attempts);

  Core& core_;
  TaskTree& tasks_ = core_.tasks_;
  const FunctionTable& functions_ = core_.functions_;
  Reservations& reservations_ = core_.reservations_;

  // Only their memory outlasts a call.
  IndexSet later_;  // The tasks that the snapshot does not have.
  SavedBlocks blocks_;
  Survey survey_;
  Fixups fixups_;
};

}  // namespace mn::detail
