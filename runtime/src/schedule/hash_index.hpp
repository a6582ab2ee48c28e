#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "movenext/detail/waits/run.hpp"

namespace mn::detail {

/// Finds a table's rows by key. It is one flat array, probed linearly, and allocates only to grow.
class HashIndex {
 public:
  /// The row with this hash for which `matches(row)` holds, or kNone.
  template <class Matches>
  Index Find(std::size_t hash, Matches matches) const {
    const std::uint32_t mixed = Mix(hash);
    for (std::size_t at = Wrap(mixed); slots_[at].row != kNone; at = Wrap(at + 1)) {
      if (slots_[at].hash == mixed && matches(slots_[at].row)) return slots_[at].row;
    }
    return kNone;
  }

  /// Makes the next Add unable to fail.
  void ReserveOne() {
    if ((count_ + 1) * 2 <= slots_.size()) return;
    for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(slots_.size() * 2))) {
      if (slot.row != kNone) Put(slot);
    }
  }

  void Add(std::size_t hash, Index row) {
    ReserveOne();
    ++count_;
    Put({Mix(hash), row});
  }

  void Remove(std::size_t hash, Index row) {
    std::size_t at = Wrap(Mix(hash));
    while (slots_[at].row != row) at = Wrap(at + 1);
    slots_[at] = {};
    --count_;
    // The gap would hide the slots that were pushed past it.
    for (at = Wrap(at + 1); slots_[at].row != kNone; at = Wrap(at + 1)) Put(std::exchange(slots_[at], {}));
  }

 private:
  struct Slot {
    std::uint32_t hash = 0;
    Index row = kNone;
  };

  static std::uint32_t Mix(std::uint64_t hash) {
    return static_cast<std::uint32_t>((hash * 0x9E3779B97F4A7C15U) >> 32U);
  }
  std::size_t Wrap(std::size_t at) const { return at & (slots_.size() - 1); }

  void Put(Slot slot) {
    std::size_t at = Wrap(slot.hash);
    while (slots_[at].row != kNone) at = Wrap(at + 1);
    slots_[at] = slot;
  }

  std::vector<Slot> slots_ = std::vector<Slot>(16);
  std::size_t count_ = 0;
};

}  // namespace mn::detail
