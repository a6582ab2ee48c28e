#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "movenext/detail/pool.hpp"
#include "task_tree.hpp"

namespace mn::detail {

/// A snapshot puts each task back in its row and each frame back in its block, so that handles and pointers
/// need no fixing. Neither may be reused until every snapshot that names it has gone.
class Reservations {
 public:
  struct Block {
    Index task;
    RoutineRef routine;
  };

  bool IsReserved(Index task) const { return task < counts_.size() && counts_[task] != 0; }

  /// Each takes the rows below `end` but those that are `vacant`.
  void Reserve(Index end, const std::vector<Index>& vacant) {
    if (counts_.size() < end) counts_.resize(end);
    Add(end, vacant, 1);
  }
  void Cancel(Index end, const std::vector<Index>& vacant) {
    Add(end, vacant, ~std::uint32_t{0});
    isStale_ = true;
  }

  /// Frees what has been retired and is no longer reserved.
  void Reclaim(TaskTree& tasks) {
    if (!std::exchange(isStale_, false)) return;
    const auto reclaimBlock = [this](const Block& block) {
      if (IsReserved(block.task)) return false;
      FreeBlock(block.routine.block, block.routine.type->shape.size, block.routine.type->alignment);
      return true;
    };
    const auto reclaimRow = [&](Index task) {
      if (IsReserved(task)) return false;
      tasks.Recycle(task);
      return true;
    };
    blocks.erase(std::remove_if(blocks.begin(), blocks.end(), reclaimBlock), blocks.end());
    rows.erase(std::remove_if(rows.begin(), rows.end(), reclaimRow), rows.end());
  }

  // Retired: no task uses them now.
  std::vector<Index> rows;
  std::vector<Block> blocks;

 private:
  void Add(Index end, const std::vector<Index>& vacant, std::uint32_t amount) {
    // In whole strides, which compilers turn into vector instructions even at -O2.
    constexpr std::size_t kStride = 8;
    std::uint32_t* const counts = counts_.data();
    std::size_t task = 0;
    for (; task + kStride <= end; task += kStride) {
      for (std::size_t i = 0; i < kStride; ++i) counts[task + i] += amount;
    }
    for (; task < end; ++task) counts[task] += amount;
    for (const Index each : vacant) counts[each] -= amount;
  }

  std::vector<std::uint32_t> counts_;  // For each row, the snapshots that name it.
  bool isStale_ = false;
};

}  // namespace mn::detail
