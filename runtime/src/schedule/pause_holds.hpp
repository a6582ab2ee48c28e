// The ScopedPauses of one scheduler. These follow the objects that are alive, and so are no part of a
// snapshot: after a restore they are counted again.
#pragma once

#include <cstdint>

#include "owners.hpp"

namespace mn::detail {

class PauseHolds {
 public:
  struct Hold {
    Index target;  // An owner, or a root that the ScopedPause pins.
    std::uint64_t serial;
    bool isOnCoroutine;
    bool isSaved = false;  // It is a snapshot's copy, and holds nothing.
    bool counts = false;
  };

  explicit PauseHolds(const Owners& owners) : owners_(owners) {}

  const Hold& operator[](Index row) const { return holds_[row]; }
  bool WereEverUsed() const { return holds_.End() != 0; }

  Index Add(Hold hold) {
    hold.isOnCoroutine ? onCoroutines_.Reserve(hold.target + 1) : onOwners_.ReserveFor(hold.target);
    const Index row = holds_.Add(hold);
    Count(holds_[row]);
    return row;
  }

  void Remove(Index row) {
    const Hold& hold = holds_[row];
    Tally& tally = TallyOf(hold);
    if (hold.counts && tally.serial == hold.serial) --tally.count;
    holds_.Remove(row);
  }

  bool HoldsOwner(Index owner) const {
    return onOwners_.HasRoomFor(owner) && onOwners_[owner].count != 0 &&
           onOwners_[owner].serial == owners_[owner].serial;
  }
  bool HoldsCoroutine(Index root) const {
    return root < onCoroutines_.End() && onCoroutines_[root].count != 0;
  }

  /// Whether any may be on an id that was rolled back.
  bool AwaitOwners() const { return awaitOwners_; }

  void Recount() {
    awaitOwners_ = false;
    holds_.Used().ForEach([this](Index row) { TallyOf(holds_[row]) = {}; });
    holds_.Used().ForEach([this](Index row) { Count(holds_[row]); });
  }

 private:
  struct Tally {
    std::uint64_t serial = 0;
    Index count = 0;
  };

  Tally& TallyOf(const Hold& hold) {
    return hold.isOnCoroutine ? onCoroutines_[hold.target] : onOwners_[hold.target];
  }

  void Count(Hold& hold) {
    hold.counts = !hold.isSaved && (hold.isOnCoroutine || owners_.IsSame(hold.target, hold.serial));
    awaitOwners_ |= !hold.isSaved && !hold.isOnCoroutine && owners_.IsToCome(hold.target, hold.serial);
    if (!hold.counts) return;
    Tally& tally = TallyOf(hold);
    tally = {hold.serial, tally.serial == hold.serial ? tally.count + 1 : 1};
  }

  const Owners& owners_;
  Table<Hold, 16> holds_;
  PerOwner<Tally> onOwners_;
  Column<Tally> onCoroutines_;
  bool awaitOwners_ = false;
};

}  // namespace mn::detail
