#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "task_tree.hpp"

namespace mn::detail {

struct Timer {
  double deadline;
  float slack;  // It is due this much early, so that rounding never costs a frame.
  Index task;
};

/// The timers of one clock. Adding and removing take constant time, and sleeping costs nothing.
///
/// A timer is filed under the highest 6-bit digit in which its time differs from the present, and is filed
/// again, lower down, when the present reaches that digit.
class TimerWheel {
 public:
  struct Saved;

  explicit TimerWheel(TaskTree& tasks);

  double Now() const { return now_; }
  /// For a wheel with no timers.
  void SetNow(double now);

  /// Keeps the task's `position` up to date. The timer is never due before the clock has moved. Here and in
  /// Advance, a task whose timer there is no memory for is starved.
  void Add(Timer timer);
  Timer Remove(Index position);
  const Timer& At(Index position) const {
    return pages_[position / kPageStride].timers[position % kPageStride];
  }

  /// Moves the clock on, and calls `take(timer)`, which must not use this wheel, for each that has come due.
  template <class Take>
  void Advance(double now, Take take) {
    Advance(now, {&take, [](void* taker, const Timer& timer) { (*static_cast<Take*>(taker))(timer); }});
  }

  void Save(Saved& saved) const;
  /// Takes what this same wheel saved, for which it always has room.
  void Restore(const Saved& saved);

 private:
  static constexpr unsigned kDigitBits = 6;
  static constexpr unsigned kSlots = 1U << kDigitBits;
  static constexpr unsigned kLevels = 10;
  static constexpr Index kPageTimers = 31;
  static constexpr Index kPageStride = 32;

  /// A slot is a chain of pages, all full but the first.
  struct Page {
    Index count;
    Index next;
    std::array<Timer, kPageTimers> timers;
  };

  struct Taker {
    void* object;
    void (*take)(void* object, const Timer& timer);
  };

  void Advance(double now, Taker due);
  unsigned SlotOf(const Timer& timer) const;
  template <class Visit>
  void ForEachOccupiedSlot(Visit visit) const;
  void File(const Timer& timer);
  void FileOnNewPage(Timer timer, unsigned slot);
  void Append(const Timer& timer, Index index);
  void Drain(unsigned slot, Taker due);

  TaskTree& tasks_;
  Table<Page, 16> pages_;
  std::array<Index, std::size_t{kLevels} * kSlots> slots_ = {};
  std::array<std::uint64_t, kLevels> occupied_ = {};
  std::size_t count_ = 0;
  std::size_t reservedFor_ = 0;
  double now_ = 0;
  std::uint64_t keyOfNow_;
};

struct TimerWheel::Saved {
  SavedRows<Page> pages;
  std::vector<Index> slots;  // Only those that are occupied.
  std::array<std::uint64_t, kLevels> occupied = {};
  std::size_t count = 0;
  double now = 0;
};

}  // namespace mn::detail
