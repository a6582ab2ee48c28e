// The owners of one scheduler, their tree and their clocks. Nothing here runs user code, or knows of tasks.
//
// An Owner object is the game's, so a restore neither makes nor destroys one, and a serial tells whether a
// row is still the same one's. Those with an OwnerId are in a second table, which a snapshot has whole.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "movenext/detail/pooled_text.hpp"
#include "movenext/detail/shared.hpp"
#include "movenext/owner_id.hpp"
#include "timer_heaps.hpp"

namespace mn::detail {

// An owner's Index is twice its row, plus 1 if it has an id. kNone is an owner too, which is never active.
inline bool HasId(Index owner) { return owner % 2 != 0; }

template <class Row>
class PerOwner {
 public:
  Row& operator[](Index owner) { return columns_[owner % 2][owner / 2]; }
  const Row& operator[](Index owner) const { return columns_[owner % 2][owner / 2]; }
  bool HasRoomFor(Index owner) const { return owner / 2 < columns_[owner % 2].End(); }
  void ReserveFor(Index owner) { columns_[owner % 2].Reserve((owner / 2) + 1); }

 private:
  std::array<Column<Row, 64>, 2> columns_;
};

struct OwnerState {
  std::uint64_t serial = 0;
  Index coroutines = kNone;  // The ring of those that have no lock.
  Index locks = kNone;       // A ring.

  // Its own switches.
  bool active = true;
  bool paused = false;
  bool held = false;  // By a ScopedPause.
  bool saved = true;
  // What they come to, with its timed pause and its ancestors.
  bool isActive = true;
  bool isPaused = false;

  bool isEnding = false;   // It is being destroyed, or has been.
  bool destroyed = false;  // The row stays until a coroutine that was running then has ended.
  bool isRetired = false;  // A behaviour that has been destroyed, and is still to be deleted.
  bool hasExtras = false;

  bool HasCoroutines() const { return coroutines != kNone || locks != kNone; }
};

/// The time of an owner that has been scaled, which its descendants share down to the next such.
struct OwnerClock {
  double scale = 1;
  double time = 0;
  double error = 0;
  double delta = 0;
  double rate = 1;  // The product of the scales from here up, as of `stamp`.
  std::uint64_t stamp = 0;
  Index timers = kNone;  // A heap.
  Index below = kNone;   // While rates are being found.
};

/// What only an owner has that was ever named, scaled, paused for a time or in a tree.
struct OwnerExtras {
  Index parent = kNone;
  Index children = kNone;  // A ring.
  Index previous = kNone;
  Index next = kNone;
  std::uint64_t parentsSerial = 0;

  Index keeper = kNone;    // The owner whose clock it uses, or kNone for the scheduler's.
  Index pauseEnd = kNone;  // A row of the timed pauses.
  double offset = 0;       // Its time less its keeper's, so that a change of parent makes no jump.
  bool isScaled = false;
  OwnerClock clock;
  Shared<PooledText> name;
};

class Owners {
 public:
  template <class State>
  struct SavedPart {
    Index owner;
    std::uint64_t serial;
    State state;
  };

  struct Saved {
    std::uint64_t lastObject = 0;  // Those with a higher serial came later.
    std::uint32_t lastId = 0;
    std::vector<SavedPart<OwnerState>> objects;  // Those that are not as they were made.
    SavedRows<OwnerState> ids;
    std::vector<SavedPart<OwnerExtras>> extras;
    TimerHeaps::Saved timers;
    TimerHeaps::Saved pauseEnds;
    Index firstPauseEnd = kNone;
  };

  Owners();

  OwnerState& operator[](Index owner) { return tables_[owner % 2][owner / 2]; }
  const OwnerState& operator[](Index owner) const { return tables_[owner % 2][owner / 2]; }
  template <class Visit>
  void ForEach(Visit visit) const {
    for (const Index kind : {0U, 1U})
      tables_[kind].Used().ForEach([&](Index row) { visit((2 * row) + kind); });
  }

  /// Makes the next AddObject unable to fail, and returns the owner that it will give.
  Index ReserveObject() { return 2 * tables_[0].ReserveOne(); }
  Index AddObject();
  OwnerId AddId();
  /// Whether an id of this serial was rolled back, so that a replay will make it again.
  bool IsToCome(Index owner, std::uint64_t serial) const { return HasId(owner) && serial > lastId_; }
  /// kNone unless it exists.
  Index Find(OwnerId id) const;
  bool Exists(Index owner) const {
    return tables_[owner % 2].Used().Contains(owner / 2) && !(*this)[owner].isEnding;
  }
  bool IsSame(Index owner, std::uint64_t serial) const {
    return Exists(owner) && (*this)[owner].serial == serial;
  }

  // These two need an owner with no children, but for in a restore, which rebuilds the tree.
  void Remove(Index owner);
  /// A parked object is as if destroyed, costs a snapshot nothing, and keeps its row.
  void Park(Index owner, bool isRestoring);
  void Unpark(Index owner) { tables_[0].Unpark(owner / 2); }

  /// Gives it extras, if it has none.
  OwnerExtras& Extend(Index owner);
  bool AreExtended() const { return areExtended_; }
  /// As for a plain owner, if it has none.
  const OwnerExtras& ExtrasOf(Index owner) const {
    return (*this)[owner].hasExtras ? extras_[owner] : plain_;
  }
  std::string_view NameOf(Index owner) const;

  /// Both must have extras, unless `parent` is kNone.
  void SetParent(Index owner, Index parent);
  bool IsWithin(Index owner, Index top) const;
  /// The owner after this one in a walk of the tree under `top`, parents first, or kNone.
  Index Following(Index owner, Index top) const;
  /// The same, past all that is under this one.
  Index Beyond(Index owner, Index top) const;

  // What `isActive`, `isPaused` and `keeper` should be, if its parent's are right.
  bool ShouldBeActive(Index owner) const;
  bool ShouldBePaused(Index owner) const;
  Index ProperKeeper(Index owner) const;

  // owner_clocks.cpp

  bool HaveClocks() const { return haveClocks_; }
  /// The first call gives it a clock, which is not yet its keeper, at the time of the one that is.
  void SetScale(Index owner, double scale, const Clock& schedulers);
  /// Returns by how much the new keeper's time is ahead of the old one's.
  double ChangeKeeper(Index owner, Index keeper, const Clock& schedulers);
  double TimeOf(Index keeper, const Clock& schedulers) const {
    return keeper != kNone ? extras_[keeper].clock.time : schedulers.time;
  }
  /// Null if it is the scheduler's.
  const Clock* ClockOf(Index owner, const Clock& schedulers, bool isInFixedStep);

  /// Moves every clock on, and calls `take(timer, now)` for each timer that has come due.
  template <class Take>
  void Advance(double schedulersDelta, Take take) {
    scaled_.ForEach([&](Index keeper) {
      OwnerClock& clock = Advanced(keeper, schedulersDelta);
      while (clock.delta > 0 && timers_.IsDue(clock.timers, clock.time))
        take(timers_.Remove(clock.timers, clock.timers), clock.time);
    });
  }
  void ReserveTimer() { timers_.ReserveOne(); }
  Index AddTimer(Index keeper, Timer timer) {
    return timers_.Add(extras_[keeper].clock.timers, keeper, timer);
  }
  Timer RemoveTimer(Index row) { return timers_.Remove(extras_[timers_[row].heap].clock.timers, row); }
  const Timer& TimerAt(Index row) const { return timers_[row].timer; }
  double RemainderOf(Index row) const {
    return timers_[row].timer.deadline - extras_[timers_[row].heap].clock.time;
  }

  /// Unless it is paused for longer already.
  void PauseUntil(Index owner, Timer end);
  /// An owner whose timed pause has just been ended, or kNone.
  Index EndPause(double unscaledTime);

  // owner_loading.cpp

  /// An owner as a save has it.
  struct Loaded {
    Index owner = kNone;
    std::uint32_t serial = 0;  // Of an id.
    bool active = true;
    bool paused = false;
    bool hasExtras = false;
    Index parent = kNone;
    std::string_view name;
    std::optional<Timer> pauseEnd;
    double offset = 0;
    std::optional<OwnerClock> clock;
  };

  bool IsSaved(Index owner) const;
  /// Those that are not, and their descendants.
  IndexSet ListUnsaved() const;
  Loaded AsLoaded(Index owner) const;
  std::uint32_t LastId() const { return lastId_; }
  /// Replaces those owners, and every id but the `unsaved`. None of them may have a coroutine, and no clock a
  /// timer. The scheduler's unscaled time has moved by `shift`. Every `isPaused` is left false.
  void Load(const std::vector<Loaded>& owners, std::uint32_t lastId, const IndexSet& unsaved, double shift);

  // owner_rollback.cpp

  void Save(Saved& saved) const;
  /// Whether an object that the snapshot needs has been destroyed.
  bool LacksObject(const Saved& saved) const;
  /// It allocates nothing. An object that came later keeps what it can, and its `isPaused` may be wrong.
  void Restore(const Saved& saved);

 private:
  void ReserveExtras(Index owner);
  void DropExtras(Index owner);
  void LoadExtras(const Loaded& loaded, Shared<PooledText> name);
  void Reattach(Index owner, const OwnerExtras& then, double shift);
  void Detach(Index owner);
  void RebuildTree(const Saved& saved);
  double RateOf(Index keeper);
  OwnerClock& Advanced(Index keeper, double schedulersDelta);

  std::array<Table<OwnerState, 64>, 2> tables_;
  PerOwner<OwnerExtras> extras_;
  PerOwner<Clock> views_;
  const OwnerExtras plain_{};
  std::uint64_t lastObject_ = 0;
  std::uint32_t lastId_ = 0;

  IndexSet scaled_;
  TimerHeaps timers_;
  TimerHeaps pauseEnds_;
  Index firstPauseEnd_ = kNone;
  std::uint64_t stamp_ = 1;  // Grows whenever a rate may have changed.

  // Once set these stay so, through restores too.
  bool areExtended_ = false;
  bool haveClocks_ = false;
};

}  // namespace mn::detail
