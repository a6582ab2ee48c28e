#pragma once

#include <cstdint>
#include <vector>

#include "movenext/scene.hpp"

namespace mn::detail {

struct SavedBehaviour {
  Behaviour* behaviour;
  BehaviourState state;
};

struct SavedBehaviours {
  std::vector<SavedBehaviour> present;
  std::uint64_t date = 0;  ///< On the scene's own count.
};

/// Where a Scene comes into a frame. Only the last is announced to one that is not run by Tick.
enum class FrameMoment : std::uint8_t { Begun, FixedUpdate, Update, LateUpdate, Ended };

/// How the core reaches its Scene, so that a program with none does not link one.
struct SceneCalls {
  void (*announce)(Scheduler& scene, FrameMoment moment);
  /// The owners under `top` may have become active or inactive.
  void (*switched)(Scheduler& scene, Index top, bool hasTopToo);
  /// Keeps the behaviours that it lists from being deleted, until `release` empties the list.
  void (*save)(Scheduler& scene, SavedBehaviours& saved);
  /// Returns whether it deleted any.
  bool (*release)(Scheduler& scene, SavedBehaviours& saved);
  void (*restore)(Scheduler& scene, const SavedBehaviours& saved);
};

}  // namespace mn::detail
