#include "scene_rollback.hpp"

#include "core.hpp"

namespace mn::detail {

void SceneRollback::Save(Scheduler& scheduler, SavedBehaviours& saved) {
  for (Behaviour* each = static_cast<Scene&>(scheduler).present_.first; each != nullptr; each = each->next_) {
    saved.push_back({each, each->state_});
    ++each->snapshots_;
  }
}

bool SceneRollback::Release(Scheduler& scheduler, SavedBehaviours& saved) {
  auto& scene = static_cast<Scene&>(scheduler);
  bool hasDeleted = false;
  for (const SavedBehaviour& each : saved) {
    Behaviour& behaviour = *each.behaviour;
    if (--behaviour.snapshots_ != 0 || !behaviour.absent_) continue;
    // It is retired, so it goes when any other that was destroyed now would.
    scene.BringBack(behaviour, behaviour.state_);
    if (scene.core_->IsInFrame() || scene.core_->IsRunningUserCode()) continue;
    scene.Delete(behaviour);
    hasDeleted = true;
  }
  saved.clear();
  return hasDeleted;
}

void SceneRollback::Restore(Scheduler& scheduler, const SavedBehaviours& saved) {
  auto& scene = static_cast<Scene&>(scheduler);
  for (const SavedBehaviour& each : saved) each.behaviour->wanted_ = true;

  // A destructor may add others, so the walk goes on from the last survivor.
  Behaviour* survivor = nullptr;
  while (Behaviour* each = survivor != nullptr ? survivor->next_ : scene.present_.first) {
    if (each->wanted_) {
      survivor = each;
      continue;
    }
    if (!std::exchange(each->state_.retired, true)) scene.CountRetired(*each);
    each->state_.live = false;
    each->rolledBack_ = true;
    scene.Delete(*each);
  }

  for (const SavedBehaviour& each : saved) {
    each.behaviour->wanted_ = each.behaviour->rolledBack_ = false;
    scene.BringBack(*each.behaviour, each.state);
  }
}

}  // namespace mn::detail
