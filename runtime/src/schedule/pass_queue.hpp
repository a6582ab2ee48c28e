#pragma once

#include <cstddef>
#include <vector>

#include "function_table.hpp"
#include "task_tree.hpp"

namespace mn::detail {

/// The turns of one pass: first those that have been admitted, in the order in which they resume, then the
/// newcomers, in any order. A task that waits for the same pass again can keep its turn, so a steady crowd
/// is never sorted or moved. An admitted turn that is removed leaves a gap, with no task and no callee.
class PassQueue {
 public:
  /// All that a snapshot needs of it.
  struct State {
    std::vector<Turn> turns;
    std::size_t admitted = 0;
    std::size_t gaps = 0;
    bool byFunction = false;
    bool hasPlainBranches = false;
  };

  explicit PassQueue(TaskTree& tasks) : tasks_(tasks) {}

  /// False if there is no memory for it.
  [[nodiscard]] bool Add(Turn turn);
  /// Whether the next Add moves the turns in memory.
  bool IsFull() const { return state_.turns.size() == state_.turns.capacity(); }

  std::size_t Find(Index task);
  void RemoveAt(std::size_t position);

  /// Merges the newcomers into the pass, by the ranks of their functions if those are given.
  void Admit(const FunctionTable* byFunction = nullptr);
  /// Makes every turn a newcomer.
  void Unsort();

  /// Whether a turn may have been added for a plain branch since this was last asked, or noted.
  bool TakePlainBranches() { return std::exchange(state_.hasPlainBranches, false); }
  void NotePlainBranch() { state_.hasPlainBranches = true; }

  void Save(State& saved);
  /// Takes what this same queue saved, for which it always has room.
  void Restore(const State& saved) { state_ = saved; }

  std::size_t Size() const { return state_.turns.size(); }
  bool IsEmpty() const { return state_.turns.empty(); }
  bool IsByFunction() const { return state_.byFunction; }
  std::size_t Admitted() const { return state_.admitted; }
  Turn& operator[](std::size_t position) { return state_.turns[position]; }

 private:
  bool Precedes(const Turn& a, const Turn& b);
  void CloseGaps();
  void CloseGapsIfMany();
  void MergeNewcomers();

  TaskTree& tasks_;
  const FunctionTable* functions_ = nullptr;
  State state_;
  std::vector<Turn> merging_;
};

}  // namespace mn::detail
