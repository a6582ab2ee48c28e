#include "movenext/scene.hpp"

#include "core.hpp"

namespace mn {

using detail::FrameMoment;

void Scene::Observe() noexcept {
  core_->observer = [](Scheduler& self, FrameMoment moment) { static_cast<Scene&>(self).OnMoment(moment); };
}

Scene::~Scene() {
  core_->Close();
  // This makes Destroy put off deleting, for OnDisable and destructors that destroy other behaviours.
  const detail::Run run(*core_);
  while (first_ != nullptr) {
    for (Behaviour* each = first_; each != nullptr; each = each->next_) Retire(*each);
    DeleteRetired();
  }
  core_->observer = nullptr;
}

void Scene::Link(Behaviour& behaviour) noexcept {
  behaviour.previous_ = last_;
  (last_ != nullptr ? last_->next_ : first_) = &behaviour;
  last_ = &behaviour;
  detail::currentConstruction->run.owner = behaviour.index_;
}

void Scene::Unlink(Behaviour& behaviour) noexcept {
  (behaviour.previous_ != nullptr ? behaviour.previous_->next_ : first_) = behaviour.next_;
  (behaviour.next_ != nullptr ? behaviour.next_->previous_ : last_) = behaviour.previous_;
}

std::exception_ptr Scene::Admit(Behaviour& behaviour) {
  behaviour.constructed_ = true;
  return ReportEnabled(behaviour);
}

std::exception_ptr Scene::Retire(Behaviour& behaviour) {
  if (behaviour.retired_) return nullptr;
  behaviour.retired_ = true;
  behaviour.StoreActive(false);
  std::exception_ptr error = ReportEnabled(behaviour);
  if (core_->IsInFrame() || core_->IsRunningUserCode()) {
    hasRetired_ = true;
  } else {
    Delete(behaviour);
  }
  return error;
}

std::exception_ptr Scene::ChangeActive(Behaviour& behaviour, bool active) {
  if (behaviour.retired_) return nullptr;
  behaviour.StoreActive(active);
  return ReportEnabled(behaviour);
}

// Calls OnEnable or OnDisable, if one is owed.
std::exception_ptr Scene::ReportEnabled(Behaviour& behaviour) {
  const bool live = behaviour.constructed_ && behaviour.enabled_ && behaviour.IsActive();
  if (live == behaviour.live_) return nullptr;
  behaviour.live_ = live;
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
    case FrameMoment::Restored:
      // A restore puts back whether each was active, and calls nothing.
      for (Behaviour* each = first_; each != nullptr; each = each->next_) {
        each->live_ = each->constructed_ && each->enabled_ && each->IsActive();
      }
      break;
  }
}

void Scene::StartNewcomers() {
  for (Behaviour* each = first_; each != nullptr; each = each->next_) {
    if (each->live_ && !std::exchange(each->started_, true)) Invoke(*each, &Behaviour::Start);
  }
}

void Scene::InvokeAll(detail::Callback callback) {
  for (Behaviour* each = first_; each != nullptr; each = each->next_) {
    if (each->live_ && each->started_) Invoke(*each, callback);
  }
}

// A destructor may destroy or add others, so the walk goes on from the last survivor, and is repeated.
void Scene::DeleteRetired() {
  while (std::exchange(hasRetired_, false)) {
    Behaviour* survivor = nullptr;
    while (Behaviour* each = survivor != nullptr ? survivor->next_ : first_) {
      if (each->retired_) {
        Delete(*each);
      } else {
        survivor = each;
      }
    }
  }
}

void Scene::Delete(Behaviour& behaviour) {
  const detail::Run run(*core_, behaviour.index_);
  delete &behaviour;
}

}  // namespace mn
