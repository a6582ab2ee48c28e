#pragma once

#include <cstdint>
#include <vector>

#include "task_tree.hpp"

namespace mn::detail {

/// A snapshot puts each task back in its row and each frame back in its block, so that handles and pointers
/// need no fixing. Neither may be reused until every snapshot that names it has gone. Until then one that no
/// task uses is retired. Only Reserve allocates.
class Reservations {
 public:
  using Rows = std::vector<IndexSet::Word>;

  explicit Reservations(TaskTree& tasks) : tasks_(tasks) {}

  bool IsReserved(Index task) const { return task < counts_.size() && counts_[task] != 0; }

  void Reserve(const Rows& rows);
  void Cancel(const Rows& rows);

  /// Recycles a parked row, or retires it if it is reserved.
  void ReleaseRow(Index task);
  /// For the block of a reserved row, of which there is never more than one.
  void RetireBlock(Index task, const Allocation& allocation);

  // For a restore, which puts them to use again.
  void ReviveRows(IndexSet::Word rows) { retiredRows_.Erase(rows); }
  void ReviveBlock(Index task) { retiredBlocks_.Erase(task); }
  IndexSet::Word WithRetiredBlocks(IndexSet::Word rows) const { return retiredBlocks_.Common(rows); }

  /// Frees what is retired and no longer reserved.
  void Reclaim() {
    if (!counts_.empty()) ReclaimDue();
  }

 private:
  void ReclaimDue();
  void Add(IndexSet::Word rows, std::uint32_t amount);

  TaskTree& tasks_;
  std::vector<std::uint32_t> counts_;  // For each row, the snapshots that name it.
  Column<Allocation> blocks_;
  IndexSet retiredRows_;
  IndexSet retiredBlocks_;
  IndexSet due_;  // The rows that Reclaim must look at.
};

}  // namespace mn::detail
