#pragma once

#include <cstdint>

namespace mn {

/// A scheduler's clocks and their settings, named as in Unity's `Time`. Times are in seconds.
struct Clock {
  std::int64_t frameCount = 0;  ///< 0 before the first frame.
  double time = 0;              ///< The sum of every frame's `deltaTime`.
  double deltaTime = 0;     ///< `min(dt, maximumDeltaTime) * timeScale`; in a fixed step, `fixedDeltaTime`.
  double unscaledTime = 0;  ///< The sum of every `dt`.
  double unscaledDeltaTime = 0;  ///< This frame's `dt`, neither scaled nor capped.
  double fixedTime = 0;          ///< The sum of the fixed steps that have begun.

  double timeScale = 1;
  double fixedDeltaTime = 0.02;
  double maximumDeltaTime = 1.0 / 3;
};

}  // namespace mn
