#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <string_view>
#include <vector>

#include "hash_index.hpp"
#include "task_tree.hpp"

namespace mn::detail {

/// What a scheduler knows of a function. A row outlives the module that its function was in, so its pointers
/// are followed only for a task that has a frame, or a result that is not plain.
struct Function {
  decltype(RoutineType::resume) resume;  // A copy, which saves a load before a mispredicted call.
  const RoutineType* type;
  FunctionId id;
  decltype(RoutineType::destroyResult) destroyResult;
  std::size_t size;
  std::size_t alignment;
  Traits traits;  // Of its frame and its result.
  Traits resultTraits;
  bool hasResult;
  Index rank = 0;                              // Its place under ResumeOrder::ByFunction, from 1.
  std::array<std::size_t, 2> plainSizes = {};  // By `isRoutine`: see FunctionTable::PlainSize.
};

/// Numbers the functions that a scheduler has run, and ranks them in order of first appearance, which unlike
/// that of addresses is the same in every run. Copies share their rows until one of them changes.
class FunctionTable {
 public:
  /// A reference to a row is good until this is next called.
  Index Intern(RoutineRef routine);

  const Function& operator[](Index function) const { return rows_[function]; }
  Index End() const { return contents_ != nullptr ? static_cast<Index>(contents_->rows.size()) : 1; }
  std::string_view Name(Index function) const;
  /// Ranks these in this order. The rest count as not having appeared yet.
  void RankOnly(const std::vector<Index>& functions);

  // These are for a task that has a block.

  /// The size of its block if a copy of the bytes is a copy of all that is there, and otherwise 0.
  std::size_t PlainSize(const Task& task) const { return rows_[task.function].plainSizes[task.isRoutine]; }
  bool HoldsAddresses(const Task& task) const { return (TraitsOf(task) & ~kGuessed) != 0; }
  bool AreAllPlain() const { return contents_ == nullptr || contents_->areAllPlain; }

 private:
  struct Rows {
    std::vector<Function> rows = std::vector<Function>(1);
    HashIndex index;
    Index lastRank = 0;
    bool areAllPlain = true;
  };

  static bool IsPlain(Traits traits) { return (traits & ~(kAddresses | kFragile | kHides | kGuessed)) == 0; }
  Traits TraitsOf(const Task& task) const {
    return task.isRoutine ? rows_[task.function].traits : rows_[task.function].resultTraits;
  }
  void Unshare();
  void Rank(Index function);
  Index Add(std::size_t hash, const Function& function);

  std::shared_ptr<Rows> contents_;
  const Function* rows_ = nullptr;  // Those of `contents_`, a load nearer.
};

}  // namespace mn::detail
