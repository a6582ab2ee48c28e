#pragma once

#include <cstddef>
#include <vector>

#include "task_tree.hpp"

namespace mn::detail {

/// The turns of one pass: first those that have been admitted, in the order in which they resume, then the
/// newcomers, in any order. A task that waits for the same pass again can keep its turn, so a steady crowd
/// is never sorted or moved. An admitted turn that is removed leaves a gap, with no task and no callee.
class PassQueue {
 public:
  explicit PassQueue(TaskTree& tasks) : tasks_(tasks) {}

  void Add(Turn turn);
  /// Whether the next Add moves the turns in memory.
  bool IsFull() const { return turns_.size() == turns_.capacity(); }

  std::size_t Find(Index task);
  void RemoveAt(std::size_t position);

  /// Merges the newcomers into the pass.
  void Admit(bool byFunction = false);

  void CopyFrom(const PassQueue& other) {
    turns_ = other.turns_;
    admitted_ = other.admitted_;
    gaps_ = other.gaps_;
    byFunction_ = other.byFunction_;
  }

  std::size_t Size() const { return turns_.size(); }
  bool IsEmpty() const { return turns_.empty(); }
  bool IsByFunction() const { return byFunction_; }
  std::size_t Admitted() const { return admitted_; }
  Turn& operator[](std::size_t position) { return turns_[position]; }

 private:
  bool Precedes(const Turn& a, const Turn& b);
  void CloseGaps();
  void MergeNewcomers();

  TaskTree& tasks_;
  std::vector<Turn> turns_;
  std::vector<Turn> merging_;
  std::size_t admitted_ = 0;
  std::size_t gaps_ = 0;
  bool byFunction_ = false;
};

}  // namespace mn::detail
