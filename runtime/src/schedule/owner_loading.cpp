// What a save has of the owners.
#include "owners.hpp"

namespace mn::detail {

bool Owners::IsSaved(Index owner) const {
  while (owner != kNone && (*this)[owner].saved) owner = ExtrasOf(owner).parent;
  return owner == kNone;
}

IndexSet Owners::ListUnsaved() const {
  IndexSet unsaved;
  unsaved.Reserve(std::size_t{2} * std::max(tables_[0].End(), tables_[1].End()));
  ForEach([&](Index top) {
    if ((*this)[top].saved) return;
    for (Index owner = top; owner != kNone;) {
      const bool isKnown = unsaved.Contains(owner);
      unsaved.Insert(owner);
      owner = isKnown ? Beyond(owner, top) : Following(owner, top);
    }
  });
  return unsaved;
}

Owners::Loaded Owners::AsLoaded(Index owner) const {
  const OwnerState& state = (*this)[owner];
  const OwnerExtras& extras = ExtrasOf(owner);
  Loaded loaded{owner,         static_cast<std::uint32_t>(state.serial),
                state.active,  state.paused,
                false,         extras.parent,
                NameOf(owner), std::nullopt,
                extras.offset, std::nullopt};
  if (extras.pauseEnd != kNone) loaded.pauseEnd = pauseEnds_[extras.pauseEnd].timer;
  if (extras.isScaled) loaded.clock = extras.clock;
  loaded.hasExtras =
      loaded.parent != kNone || !loaded.name.empty() || loaded.pauseEnd || loaded.offset != 0 || loaded.clock;
  return loaded;
}

void Owners::Load(const std::vector<Loaded>& owners, std::uint32_t lastId, const IndexSet& unsaved,
                  double shift) {
  // All that can throw.
  std::vector<std::pair<Index, OwnerExtras>> linked;
  ForEach([&](Index owner) {
    if (ExtrasOf(owner).parent != kNone || ExtrasOf(owner).pauseEnd != kNone)
      linked.emplace_back(owner, extras_[owner]);
  });
  std::vector<Shared<PooledText>> names;
  IndexSet replaced;
  replaced.Reserve(std::size_t{2} * std::max(tables_[0].End(), tables_[1].End()));
  for (const Loaded& each : owners) {
    if (HasId(each.owner)) tables_[1].Reserve(each.owner / 2);
    replaced.Reserve(each.owner + 1);
    replaced.Insert(each.owner);
    if (!each.hasExtras) continue;
    ReserveExtras(each.owner);
    ReserveExtras(each.parent);
    names.push_back(each.name.empty() ? Shared<PooledText>() : Shared<PooledText>(PooledText(each.name)));
  }
  pauseEnds_.ReserveMore(names.size() + 1);

  for (const auto& [owner, then] : linked) SetParent(owner, kNone);
  ForEach([&](Index owner) {
    if (HasId(owner) ? !unsaved.Contains(owner) : replaced.Contains(owner)) {
      replaced.Insert(owner);
      HasId(owner) ? Remove(owner) : Detach(owner);
    }
  });
  lastId_ = lastId;
  for (const Loaded& each : owners) {
    if (HasId(each.owner)) tables_[1].AddAt(each.owner / 2, {each.serial});
    (*this)[each.owner].active = each.active;
    (*this)[each.owner].paused = each.paused;
  }
  auto name = names.begin();
  for (const Loaded& each : owners) {
    if (each.hasExtras) LoadExtras(each, std::move(*name++));
  }
  for (const auto& [owner, then] : linked) {
    if (!replaced.Contains(owner)) Reattach(owner, then, shift);
  }

  ++stamp_;
  ForEach([this](Index top) {
    for (Index owner = ExtrasOf(top).parent == kNone ? top : kNone; owner != kNone;
         owner = Following(owner, top)) {
      (*this)[owner].isActive = ShouldBeActive(owner);
      (*this)[owner].isPaused = false;
      if ((*this)[owner].hasExtras) extras_[owner].keeper = ProperKeeper(owner);
    }
  });
}

void Owners::LoadExtras(const Loaded& loaded, Shared<PooledText> name) {
  OwnerExtras& extras = Extend(loaded.owner);
  extras.name = std::move(name);
  extras.offset = loaded.offset;
  haveClocks_ = haveClocks_ || loaded.offset != 0;
  if (loaded.parent != kNone) Extend(loaded.parent);
  SetParent(loaded.owner, loaded.parent);
  if (loaded.pauseEnd) PauseUntil(loaded.owner, *loaded.pauseEnd);
  if (!loaded.clock) return;
  extras.clock = *loaded.clock;
  extras.isScaled = haveClocks_ = true;
  scaled_.Insert(loaded.owner);
}

// For an owner that the load leaves alone.
void Owners::Reattach(Index owner, const OwnerExtras& then, double shift) {
  if (IsSame(then.parent, then.parentsSerial)) {
    Extend(then.parent);
    SetParent(owner, then.parent);
  }
  if (then.pauseEnd == kNone) return;
  Timer end = pauseEnds_.Remove(firstPauseEnd_, std::exchange(extras_[owner].pauseEnd, kNone));
  end.deadline += shift;
  PauseUntil(owner, end);
}

}  // namespace mn::detail
