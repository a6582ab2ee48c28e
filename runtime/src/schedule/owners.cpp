#include "owners.hpp"

namespace mn::detail {

Owners::Owners() {
  ReserveObject();
  (*this)[kNone].active = (*this)[kNone].isActive = false;
}

Index Owners::AddObject() { return 2 * tables_[0].Add({++lastObject_}); }

OwnerId Owners::AddId() {
  OwnerId id;
  id.serial_ = lastId_ == UINT32_MAX ? 1 : lastId_ + 1;
  id.row_ = tables_[1].Add({id.serial_});
  lastId_ = id.serial_;
  return id;
}

Index Owners::Find(OwnerId id) const {
  const Index owner = (2 * id.row_) + 1;
  return IsSame(owner, id.serial_) ? owner : kNone;
}

void Owners::Remove(Index owner) {
  Detach(owner);
  tables_[owner % 2].Remove(owner / 2);
}

void Owners::Park(Index owner, bool isRestoring) {
  isRestoring ? DropExtras(owner) : Detach(owner);
  OwnerState& state = (*this)[owner];
  state = {state.serial};
  state.active = state.isActive = false;
  tables_[0].Park(owner / 2);
}

void Owners::Detach(Index owner) {
  if (!(*this)[owner].hasExtras) return;
  SetParent(owner, kNone);
  if (const Index end = extras_[owner].pauseEnd) pauseEnds_.Remove(firstPauseEnd_, end);
  DropExtras(owner);
}

void Owners::DropExtras(Index owner) {
  if (!std::exchange((*this)[owner].hasExtras, false)) return;
  scaled_.Erase(owner);
  extras_[owner] = {};
}

void Owners::ReserveExtras(Index owner) {
  extras_.ReserveFor(owner);
  views_.ReserveFor(owner);
  scaled_.Reserve(owner + 1);
}

OwnerExtras& Owners::Extend(Index owner) {
  ReserveExtras(owner);
  (*this)[owner].hasExtras = areExtended_ = true;
  return extras_[owner];
}

std::string_view Owners::NameOf(Index owner) const {
  const Shared<PooledText>& name = ExtrasOf(owner).name;
  return name ? name->Text() : std::string_view();
}

void Owners::SetParent(Index owner, Index parent) {
  OwnerExtras& extras = extras_[owner];
  if (extras.parent != kNone) RemoveFromRing(extras_, extras_[extras.parent].children, owner);
  if (parent != kNone) AppendToRing(extras_, extras_[parent].children, owner);
  extras.parent = parent;
  extras.parentsSerial = (*this)[parent].serial;
  ++stamp_;
}

bool Owners::IsWithin(Index owner, Index top) const {
  // So that a chain can be built leaf by leaf in linear time.
  if (ExtrasOf(top).children == kNone) return owner == top;
  while (owner != kNone && owner != top) owner = ExtrasOf(owner).parent;
  return owner == top;
}

Index Owners::Following(Index owner, Index top) const {
  const Index child = ExtrasOf(owner).children;
  return child != kNone ? child : Beyond(owner, top);
}

Index Owners::Beyond(Index owner, Index top) const {
  for (; owner != top; owner = extras_[owner].parent) {
    if (const Index sibling = NextInRing(extras_, extras_[extras_[owner].parent].children, owner))
      return sibling;
  }
  return kNone;
}

bool Owners::ShouldBeActive(Index owner) const {
  const Index parent = ExtrasOf(owner).parent;
  return (*this)[owner].active && (parent == kNone || (*this)[parent].isActive);
}

bool Owners::ShouldBePaused(Index owner) const {
  const OwnerState& state = (*this)[owner];
  const OwnerExtras& extras = ExtrasOf(owner);
  return state.paused || state.held || extras.pauseEnd != kNone || (*this)[extras.parent].isPaused;
}

Index Owners::ProperKeeper(Index owner) const {
  const OwnerExtras& extras = ExtrasOf(owner);
  return extras.isScaled ? owner : ExtrasOf(extras.parent).keeper;
}

}  // namespace mn::detail
