#include "scene_rollback.hpp"

#include "core.hpp"

namespace mn::detail {

void SceneRollback::Save(Scheduler& scheduler, SavedBehaviours& saved) {
  const auto& scene = static_cast<Scene&>(scheduler);
  saved.date = scene.links_;
  for (Behaviour* each = scene.present_.first; each != nullptr; each = each->next_) {
    saved.present.push_back({each, each->state_});
    ++each->snapshots_;
  }
}

bool SceneRollback::Release(Scheduler& scheduler, SavedBehaviours& saved) {
  auto& scene = static_cast<Scene&>(scheduler);
  bool hasDeleted = false;
  for (const SavedBehaviour& each : saved.present) {
    Behaviour& behaviour = *each.behaviour;
    if (--behaviour.snapshots_ != 0 || behaviour.list_ == &scene.present_) continue;
    // It goes when any other that was destroyed now would.
    scene.BringBack(behaviour);
    if (scene.core_->IsBusy()) {
      scene.PutOffDeleting(behaviour);
    } else {
      scene.Delete(behaviour);
      hasDeleted = true;
    }
  }
  saved.present.clear();
  return hasDeleted;
}

void SceneRollback::Restore(Scheduler& scheduler, const SavedBehaviours& saved) {
  using Delay = Behaviour::Delay;
  auto& scene = static_cast<Scene&>(scheduler);
  for (const SavedBehaviour& each : saved.present) each.behaviour->wanted_ = true;

  // Of those that were destroyed since, some had also been added since.
  for (Behaviour* each = scene.destroyed_.last; each != nullptr && each->linkedAt_ > saved.date;) {
    Behaviour& behaviour = *std::exchange(each, each->previous_);
    if (behaviour.addedAt_ <= saved.date) continue;
    behaviour.delay_ = Delay::RolledBack;
    Scene::Unlink(behaviour);
    scene.Link(behaviour, scene.rolledBack_);
  }

  while (scene.TakeRetired() != nullptr) {
  }
  for (Behaviour* each = scene.present_.first; each != nullptr; each = each->next_) {
    if (each->wanted_) continue;
    each->state_.retired = true;
    each->state_.live = false;
    if (each->addedAt_ > saved.date) each->delay_ = Delay::RolledBack;
    scene.PutOffDeleting(*each);
  }
  scene.DeleteRetired();

  for (const SavedBehaviour& each : saved.present) {
    Behaviour& behaviour = *each.behaviour;
    behaviour.wanted_ = false;
    behaviour.state_ = each.state;
    if (!each.state.retired) behaviour.delay_ = Delay::None;
    scene.BringBack(behaviour);
    if (each.state.retired) scene.PutOffDeleting(behaviour);
  }
}

}  // namespace mn::detail
