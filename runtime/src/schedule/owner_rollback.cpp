// A snapshot has each owner's parent, with siblings in their order, and the rings of children are rebuilt.
#include <algorithm>

#include "owners.hpp"

namespace mn::detail {

void Owners::Save(Saved& saved) const {
  saved.lastObject = lastObject_;
  saved.lastId = lastId_;
  saved.objects.clear();
  tables_[0].Used().ForEach([&](Index row) {
    const OwnerState& state = tables_[0][row];
    if (state.HasCoroutines() || !state.active || state.isPaused || state.hasExtras || !state.saved)
      saved.objects.push_back({2 * row, state.serial, state});
  });
  tables_[1].Save(saved.ids);

  saved.extras.clear();
  timers_.Save(saved.timers);
  pauseEnds_.Save(saved.pauseEnds);
  saved.firstPauseEnd = firstPauseEnd_;
  if (!areExtended_) return;
  ForEach([&](Index top) {
    if (!(*this)[top].hasExtras || extras_[top].parent != kNone) return;
    for (Index owner = top; owner != kNone; owner = Following(owner, top))
      saved.extras.push_back({owner, (*this)[owner].serial, extras_[owner]});
  });
}

bool Owners::LacksObject(const Saved& saved) const {
  // One that is parked comes back.
  const auto isGone = [this](Index owner, std::uint64_t serial) {
    return !HasId(owner) && ((*this)[owner].serial != serial || (*this)[owner].isEnding);
  };
  const auto hadCoroutines = [&](const SavedPart<OwnerState>& object) {
    return object.state.HasCoroutines() && isGone(object.owner, object.serial);
  };
  const auto isOrphan = [&](const SavedPart<OwnerExtras>& child) {
    return !isGone(child.owner, child.serial) && isGone(child.state.parent, child.state.parentsSerial);
  };
  return std::any_of(saved.objects.begin(), saved.objects.end(), hadCoroutines) ||
         std::any_of(saved.extras.begin(), saved.extras.end(), isOrphan);
}

void Owners::Restore(const Saved& saved) {
  tables_[0].Used().ForEach([&](Index row) {
    OwnerState& now = tables_[0][row];
    if (now.serial <= saved.lastObject) {
      DropExtras(2 * row);
      now = {now.serial};
      return;
    }
    now.coroutines = now.locks = kNone;
    if (now.hasExtras) extras_[2 * row].pauseEnd = extras_[2 * row].clock.timers = kNone;
  });
  if (areExtended_) tables_[1].Used().ForEach([this](Index row) { DropExtras((2 * row) + 1); });

  tables_[1].Restore(saved.ids);
  lastId_ = saved.lastId;
  for (const auto& [owner, serial, then] : saved.objects) {
    if (IsSame(owner, serial)) (*this)[owner] = then;
  }
  for (const auto& [owner, serial, then] : saved.extras) {
    if (IsSame(owner, serial)) extras_[owner] = then;
  }
  timers_.Restore(saved.timers);
  pauseEnds_.Restore(saved.pauseEnds);
  firstPauseEnd_ = saved.firstPauseEnd;
  if (areExtended_) RebuildTree(saved);
}

void Owners::RebuildTree(const Saved& saved) {
  ++stamp_;
  const auto forEachExtended = [this](auto visit) {
    ForEach([&](Index owner) {
      if ((*this)[owner].hasExtras) visit(owner, extras_[owner]);
    });
  };
  forEachExtended([this](Index owner, OwnerExtras& extras) {
    extras.children = kNone;
    if (extras.isScaled) scaled_.Insert(owner);
    // The parent of an object that came later may have come later too.
    if (!IsSame(extras.parent, extras.parentsSerial)) extras.parentsSerial = extras.parent = kNone;
    if (extras.parent != kNone) (*this)[extras.parent].hasExtras = true;
  });
  const auto append = [this](Index owner) {
    if (const Index parent = extras_[owner].parent) AppendToRing(extras_, extras_[parent].children, owner);
  };
  for (const SavedPart<OwnerExtras>& child : saved.extras) {
    if (IsSame(child.owner, child.serial)) append(child.owner);
  }
  forEachExtended([&](Index owner, const OwnerExtras& /*extras*/) {
    if (!HasId(owner) && (*this)[owner].serial > saved.lastObject) append(owner);
  });
  forEachExtended([this](Index top, const OwnerExtras& extras) {
    if (extras.parent != kNone) return;
    for (Index owner = top; owner != kNone; owner = Following(owner, top)) {
      (*this)[owner].isActive = ShouldBeActive(owner);
      extras_[owner].keeper = ProperKeeper(owner);
    }
  });
}

}  // namespace mn::detail
