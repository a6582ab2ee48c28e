// The compiled members of Owner, `scheduler[id]` and ScopedPause, which hand their work to the core.
#include "core.hpp"

namespace mn {
namespace detail {

Index AnyOwner::Find() const noexcept { return index_ != kNone ? index_ : core_->AllOwners().Find(id_); }

void AnyOwner::Close() noexcept {
  core_->RemoveOwner(index_);
  core_->Release();
}

void AnyOwner::StopCoroutine(std::string_view name) noexcept {
  if (const Index owner = Find()) core_->StopAll(owner, name);
}

void AnyOwner::StopAllCoroutines() noexcept {
  if (const Index owner = Find()) core_->StopAll(owner);
}

void AnyOwner::Pause() noexcept { core_->SetOwnerPaused(Find(), true); }
void AnyOwner::Resume() noexcept { core_->SetOwnerPaused(Find(), false); }
void AnyOwner::StorePauseFor(double seconds) { core_->PauseOwnerFor(Find(), seconds); }
bool AnyOwner::IsPaused() const noexcept { return core_->AllOwners()[Find()].isPaused; }
void AnyOwner::StoreActive(bool active) noexcept { core_->SetOwnerActive(Find(), active); }
bool AnyOwner::IsActive() const noexcept { return core_->AllOwners()[Find()].isActive; }

Refusal AnyOwner::TrySetParent(const AnyOwner* parent) {
  if (parent == nullptr) return core_->SetParent(Find(), kNone);
  if (parent->core_ != core_) return "an owner's parent must be on the same scheduler";
  const Owners& owners = core_->AllOwners();
  if ((!owners.Exists(parent->Find()) || owners[parent->Find()].isRetired) && !core_->IsFrozen())
    return "that parent has been destroyed";
  return core_->SetParent(Find(), parent->Find());
}

void AnyOwner::StoreTimeScale(double scale) { core_->SetOwnerScale(Find(), scale); }
double AnyOwner::TimeScale() const noexcept { return core_->AllOwners().ExtrasOf(Find()).clock.scale; }
const Clock& AnyOwner::Time() const noexcept { return core_->ClockOf(Find()); }
void AnyOwner::SetName(std::string_view name) { core_->SetOwnerName(Find(), name); }
std::string_view AnyOwner::Name() const noexcept { return core_->AllOwners().NameOf(Find()); }

void AnyOwner::SetSaved(bool saved) noexcept { core_->SetOwnerSaved(Find(), saved); }
bool AnyOwner::IsSaved() const noexcept { return core_->AllOwners().IsSaved(Find()); }

AnyEvent* AnyOwner::FindEvent(EventKey key, AnyEvent* (*build)(void* memory)) {
  return core_->EventOf(Find(), key, build);
}

}  // namespace detail

Owner::Owner(Scheduler& scheduler) : AnyOwner(scheduler.core_, scheduler.core_->AddOwner()) {
  scheduler.core_->Retain();
}

ScopedPause::ScopedPause(const ScopedPause& original, detail::Copier& /*copier*/)
    : coroutine_(original.coroutine_), core_(original.core_) {
  if (core_ == nullptr) return;
  hold_ = core_->CopyHold(original.hold_);
  core_->Retain();
}

void ScopedPause::Hold(const detail::AnyOwner& owner) {
  const detail::Index target = owner.Find();
  if (target == detail::kNone) return;
  hold_ = owner.core_->AddHold({target, owner.core_->AllOwners()[target].serial, false});
  core_ = owner.core_;
  core_->Retain();
}

void ScopedPause::HoldCoroutine() {
  if (coroutine_.core_ == nullptr) return;
  hold_ = coroutine_.core_->AddHold({coroutine_.task_, 0, true});
  core_ = coroutine_.core_;
  core_->Retain();
}

void ScopedPause::Release() noexcept {
  core_->RemoveHold(hold_);
  core_->Release();
}

}  // namespace mn
