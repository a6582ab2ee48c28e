#include "movenext/scene.hpp"

#include <optional>

#include "core.hpp"
#include "scene_rollback.hpp"

namespace mn {

using detail::FrameMoment;

MN_DETAIL_THREAD_LOCAL detail::Construction* detail::currentConstruction = nullptr;

void Scene::Observe() noexcept {
  using detail::SceneRollback;
  static constexpr detail::SceneCalls kCalls{
      [](Scheduler& self, FrameMoment moment) { static_cast<Scene&>(self).OnMoment(moment); },
      &SceneRollback::Save, &SceneRollback::Release, &SceneRollback::Restore};
  core_->scene = &kCalls;
}

Scene::~Scene() {
  core_->Close();
  // From here on, snapshots keep nothing.
  core_->scene = nullptr;
  while (absent_.first != nullptr) BringBack(*absent_.first, absent_.first->state_);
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
  Link(behaviour, false);
  detail::currentConstruction->run.owner = behaviour.index_;
}

void Scene::Link(Behaviour& behaviour, bool absent) noexcept {
  List& list = absent ? absent_ : present_;
  behaviour.absent_ = absent;
  behaviour.position_ = ++links_;
  behaviour.previous_ = list.last;
  behaviour.next_ = nullptr;
  (list.last != nullptr ? list.last->next_ : list.first) = &behaviour;
  list.last = &behaviour;
  if (!absent && behaviour.state_.retired) CountRetired(behaviour);
}

void Scene::Unlink(Behaviour& behaviour) noexcept {
  List& list = behaviour.absent_ ? absent_ : present_;
  (behaviour.previous_ != nullptr ? behaviour.previous_->next_ : list.first) = behaviour.next_;
  (behaviour.next_ != nullptr ? behaviour.next_->previous_ : list.last) = behaviour.previous_;
  if (behaviour.absent_ || !behaviour.state_.retired) return;
  if (--retired_ == 0) firstRetired_ = nullptr;
  while (firstRetired_ == &behaviour || (firstRetired_ != nullptr && !firstRetired_->state_.retired)) {
    firstRetired_ = firstRetired_->next_;
  }
}

void Scene::CountRetired(Behaviour& behaviour) {
  if (retired_++ == 0 || behaviour.position_ < firstRetired_->position_) firstRetired_ = &behaviour;
}

std::exception_ptr Scene::Admit(Behaviour& behaviour) {
  behaviour.constructed_ = true;
  return ReportEnabled(behaviour);
}

std::exception_ptr Scene::Retire(Behaviour& behaviour) {
  if (behaviour.state_.retired || core_->IsFrozen()) return nullptr;
  behaviour.state_.retired = true;
  CountRetired(behaviour);
  behaviour.StoreActive(false);
  std::exception_ptr error = ReportEnabled(behaviour);
  if (!core_->IsInFrame() && !core_->IsRunningUserCode()) Delete(behaviour);
  return error;
}

std::exception_ptr Scene::ChangeActive(Behaviour& behaviour, bool active) {
  if (behaviour.state_.retired) return nullptr;
  behaviour.StoreActive(active);
  return ReportEnabled(behaviour);
}

// Calls OnEnable or OnDisable, if one is owed.
std::exception_ptr Scene::ReportEnabled(Behaviour& behaviour) {
  const bool live = behaviour.constructed_ && behaviour.state_.enabled && behaviour.IsActive();
  if (live == behaviour.state_.live || core_->IsFrozen()) return nullptr;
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
  while (firstRetired_ != nullptr) Delete(*firstRetired_);
}

void Scene::Delete(Behaviour& behaviour) {
  if (behaviour.snapshots_ != 0 && core_->scene != nullptr) {
    Unlink(behaviour);
    Link(behaviour, true);
    core_->ParkOwner(behaviour.index_);
    return;
  }
  std::optional<detail::Core::Frozen> frozen;
  if (behaviour.rolledBack_) frozen.emplace(*core_);
  const detail::Run run(*core_, behaviour.index_);
  delete &behaviour;
}

// Makes it the last of the present.
void Scene::BringBack(Behaviour& behaviour, detail::BehaviourState state) {
  if (behaviour.absent_) core_->UnparkOwner(behaviour.index_);
  Unlink(behaviour);
  behaviour.state_ = state;
  Link(behaviour, false);
}

}  // namespace mn
