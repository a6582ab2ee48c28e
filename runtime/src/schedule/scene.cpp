#include "movenext/scene.hpp"

#include <algorithm>
#include <optional>

#include "core.hpp"
#include "scene_rollback.hpp"

namespace mn {

using detail::FrameMoment;

namespace detail {
MN_DETAIL_DEFINE_PER_THREAD(Construction*, CurrentConstruction);
}  // namespace detail

void Scene::Observe() noexcept {
  using detail::SceneRollback;
  static constexpr detail::SceneCalls kCalls{
      [](Scheduler& self, FrameMoment moment) { static_cast<Scene&>(self).OnMoment(moment); },
      [](Scheduler& self, detail::Index top, bool hasTopToo) {
        static_cast<Scene&>(self).OnSwitched(top, hasTopToo);
      },
      &SceneRollback::Save, &SceneRollback::Release, &SceneRollback::Restore};
  core_->scene = &kCalls;
}

Scene::~Scene() {
  core_->Close();
  // From here on, snapshots keep nothing.
  core_->scene = nullptr;
  for (const List* absent : {&destroyed_, &rolledBack_}) {
    while (Behaviour* each = absent->first) {
      BringBack(*each);
      PutOffDeleting(*each);
    }
  }
  // This makes Destroy put off deleting, for OnDisable and destructors that destroy other behaviours.
  const detail::Run run(*core_);
  while (present_.first != nullptr) {
    for (Behaviour* each = present_.first; each != nullptr; each = each->next_) Retire(*each);
    DeleteRetired();
  }
}

detail::Refusal Scene::RefuseOtherRuntime() const noexcept {
  return &core_->Runtime() != &detail::kThisRuntime ? detail::kOtherRuntime : nullptr;
}

void Scene::Adopt(Behaviour& behaviour) noexcept {
  Link(behaviour, present_);
  behaviour.addedAt_ = behaviour.linkedAt_;
  detail::CurrentConstruction()->run.owner = behaviour.index_;
  if (core_->scene != nullptr) core_->behaviours[behaviour.index_ / 2] = &behaviour;
}

void Scene::Forget(Behaviour& behaviour) noexcept {
  if (core_->scene != nullptr) core_->behaviours[behaviour.index_ / 2] = nullptr;
  Unlink(behaviour);
  if (behaviour.constructed_ || !behaviour.state_.retired) return;
  // Its constructor destroyed it, and then threw.
  Behaviour* rest = nullptr;
  while (Behaviour* each = TakeRetired()) rest = each != &behaviour ? Merge(rest, each) : rest;
  retired_ = rest;
}

void Scene::Link(Behaviour& behaviour, List& list) noexcept {
  behaviour.list_ = &list;
  behaviour.linkedAt_ = ++links_;
  behaviour.previous_ = list.last;
  behaviour.next_ = nullptr;
  (list.last != nullptr ? list.last->next_ : list.first) = &behaviour;
  list.last = &behaviour;
}

void Scene::Unlink(Behaviour& behaviour) noexcept {
  (behaviour.previous_ != nullptr ? behaviour.previous_->next_ : behaviour.list_->first) = behaviour.next_;
  (behaviour.next_ != nullptr ? behaviour.next_->previous_ : behaviour.list_->last) = behaviour.previous_;
}

// A skew heap, which needs no memory of its own.
Behaviour* Scene::Merge(Behaviour* heap, Behaviour* other) noexcept {
  Behaviour* top = nullptr;
  Behaviour** link = &top;
  while (heap != nullptr && other != nullptr) {
    if (other->addedAt_ < heap->addedAt_) std::swap(heap, other);
    *link = heap;
    link = &heap->left_;
    heap = std::exchange(heap->right_, heap->left_);
  }
  *link = heap != nullptr ? heap : other;
  return top;
}

void Scene::PutOffDeleting(Behaviour& behaviour) noexcept { retired_ = Merge(retired_, &behaviour); }

Behaviour* Scene::TakeRetired() noexcept {
  Behaviour* const first = retired_;
  if (first != nullptr)
    retired_ = Merge(std::exchange(first->left_, nullptr), std::exchange(first->right_, nullptr));
  return first;
}

std::exception_ptr Scene::Admit(Behaviour& behaviour) {
  behaviour.constructed_ = true;
  if (!core_->IsFrozen()) {
    core_->NoteChange();
    return ReportEnabled(behaviour);
  }
  // It is the work of something that is being rolled back.
  behaviour.state_.retired = true;
  behaviour.delay_ = Behaviour::Delay::RolledBack;
  PutOffDeleting(behaviour);
  return nullptr;
}

std::exception_ptr Scene::Retire(Behaviour& behaviour) {
  // In this order, since what is rolled back may name a behaviour that has been deleted already.
  if (core_->IsFrozen() || behaviour.state_.retired) return nullptr;
  behaviour.state_.retired = true;
  core_->NoteChange();
  core_->RetireOwner(behaviour.index_);
  behaviour.StoreActive(false);
  std::exception_ptr error = ReportEnabled(behaviour);
  if (core_->IsBusy()) {
    PutOffDeleting(behaviour);
  } else {
    Delete(behaviour);
  }
  return error;
}

std::exception_ptr Scene::ChangeActive(Behaviour& behaviour, bool active) {
  if (core_->IsFrozen() || behaviour.state_.retired) return nullptr;
  behaviour.StoreActive(active);
  return ReportEnabled(behaviour);
}

std::exception_ptr Scene::ChangeEnabled(Behaviour& behaviour, bool enabled) {
  if (core_->IsFrozen()) return nullptr;
  if (std::exchange(behaviour.state_.enabled, enabled) != enabled) core_->NoteChange();
  return ReportEnabled(behaviour);
}

// Calls OnEnable or OnDisable, if one is owed.
std::exception_ptr Scene::ReportEnabled(Behaviour& behaviour) {
  const bool live = behaviour.constructed_ && behaviour.state_.enabled && behaviour.IsActive();
  if (live == behaviour.state_.live) return nullptr;
  behaviour.state_.live = live;
  return Invoke(behaviour, live ? &Behaviour::OnEnable : &Behaviour::OnDisable);
}

std::exception_ptr Scene::Invoke(Behaviour& behaviour, detail::Callback callback) {
  const detail::Run run(*core_, behaviour.index_);
  std::exception_ptr error = behaviour.invoke_(behaviour, callback);
  if (!error || !core_->IsInFrame()) return error;
  core_->DeferError(std::move(error));
  return nullptr;
}

void Scene::OnMoment(FrameMoment moment) {
  switch (moment) {
    case FrameMoment::Begun: StartNewcomers(); break;
    case FrameMoment::FixedUpdate: InvokeAll(&Behaviour::FixedUpdate); break;
    case FrameMoment::Update: InvokeAll(&Behaviour::Update); break;
    case FrameMoment::LateUpdate: InvokeAll(&Behaviour::LateUpdate); break;
    case FrameMoment::Ended: DeleteRetired(); break;
  }
}

// In the order added. None is deleted meanwhile, since a callback is running.
void Scene::OnSwitched(detail::Index top, bool hasTopToo) {
  const detail::Owners& owners = core_->AllOwners();
  detail::PooledVector<Behaviour*> switched;
  const bool fits = detail::Fits([&] {
    for (detail::Index owner = top; owner != detail::kNone; owner = owners.Following(owner, top)) {
      const bool isWanted = !detail::HasId(owner) && (hasTopToo || owner != top);
      if (isWanted && core_->behaviours[owner / 2] != nullptr)
        switched.push_back(core_->behaviours[owner / 2]);
    }
  });
  std::sort(switched.begin(), switched.end(),
            [](const Behaviour* a, const Behaviour* b) { return a->addedAt_ < b->addedAt_; });
  for (Behaviour* each : switched) core_->DeferError(ReportEnabled(*each));
  for (Behaviour* each = fits ? nullptr : present_.first; each != nullptr; each = each->next_)
    core_->DeferError(ReportEnabled(*each));
}

void Scene::StartNewcomers() {
  for (Behaviour* each = present_.first; each != nullptr; each = each->next_) {
    if (each->state_.live && !std::exchange(each->state_.started, true)) Invoke(*each, &Behaviour::Start);
  }
}

void Scene::InvokeAll(detail::Callback callback) {
  for (Behaviour* each = present_.first; each != nullptr; each = each->next_) {
    if (each->state_.live && each->state_.started) Invoke(*each, callback);
  }
}

// In the order added. A destructor may destroy others.
void Scene::DeleteRetired() {
  while (Behaviour* each = TakeRetired()) Delete(*each);
}

void Scene::Delete(Behaviour& behaviour) {
  using Delay = Behaviour::Delay;
  if (behaviour.snapshots_ != 0 && core_->scene != nullptr) {
    if (behaviour.delay_ == Delay::None) behaviour.delay_ = Delay::Destroyed;
    Unlink(behaviour);
    Link(behaviour, behaviour.delay_ == Delay::Destroyed ? destroyed_ : rolledBack_);
    core_->ParkOwner(behaviour.index_);
    return;
  }
  const Delay delay = behaviour.delay_;
  const std::uint64_t changes = core_->Changes();
  {
    std::optional<detail::Core::Frozen> frozen;
    if (delay == Delay::RolledBack) frozen.emplace(*core_);
    const detail::Run run(*core_, behaviour.index_);
    delete &behaviour;
  }
  // A replay from any snapshot that is left would lack what the destructor has just done.
  if (delay == Delay::Destroyed && core_->Changes() != changes) core_->SpoilSnapshots();
}

// Makes it the last of the present.
void Scene::BringBack(Behaviour& behaviour) noexcept {
  if (behaviour.list_ != &present_) core_->UnparkOwner(behaviour.index_);
  Unlink(behaviour);
  Link(behaviour, present_);
}

}  // namespace mn
