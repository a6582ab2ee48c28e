#pragma once

#include "scene_calls.hpp"

namespace mn::detail {

/// A scene's part in snapshots, as SceneCalls describes it.
struct SceneRollback {
  static void Save(Scheduler& scheduler, SavedBehaviours& saved);
  static bool Release(Scheduler& scheduler, SavedBehaviours& saved);
  static void Restore(Scheduler& scheduler, const SavedBehaviours& saved);
};

}  // namespace mn::detail
