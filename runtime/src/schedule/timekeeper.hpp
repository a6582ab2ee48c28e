// The arithmetic of the clocks. A wait of n * dt must take n frames although both figures were rounded,
// perhaps to float, so sums carry their rounding error along and comparisons allow a little slack.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "movenext/clock.hpp"

namespace mn::detail {

/// The slack of a wait of `length` that begins at `now`: a millionth of it, and the rounding of `now`.
inline float SlackOfWait(double length, double now) {
  constexpr double kMost = 1e6;  // An infinite wait must stay infinite.
  return static_cast<float>(std::min((length * 1e-6) + (now * 1e-15), kMost));
}

/// An absolute time has gathered error since time 0. The allowance for that stays far below a frame.
inline float SlackOfDeadline(double deadline, double now) {
  return std::max(SlackOfWait(std::max(deadline - now, 0.0), now),
                  static_cast<float>(std::min(now * 1e-6, 1e-4)));
}

/// Kahan's summation, except that the sum never goes back.
inline void Accumulate(double& sum, double& error, double amount) {
  if (amount == 0) return;
  const double corrected = amount - error;
  const double next = std::max(sum + corrected, sum);
  error = (next - sum) - corrected;
  sum = next;
}

class Timekeeper {
 public:
  Clock clock;

  void BeginFrame(double dt) {
    ++clock.frameCount;
    clock.unscaledDeltaTime = dt;
    clock.deltaTime = frameDelta_ = std::min(dt, clock.maximumDeltaTime) * clock.timeScale;
    Accumulate(clock.unscaledTime, unscaledError_, dt);
    Accumulate(clock.time, timeError_, frameDelta_);
    accrued_ += frameDelta_;
  }

  bool BeginFixedStep() {
    const double step = clock.fixedDeltaTime;
    const double slack = std::min(std::max(step, frameDelta_) * 1e-5, step * 0.1);
    if (!(accrued_ >= step - slack)) return false;
    // A shortfall is forgiven, or it would add up until a step was lost.
    accrued_ = std::max(accrued_ - step, 0.0);
    Accumulate(clock.fixedTime, fixedError_, step);
    clock.deltaTime = step;
    return true;
  }

  /// The clock as it is outside a fixed step.
  Clock OfFrame() const {
    Clock ofFrame = clock;
    ofFrame.deltaTime = frameDelta_;
    return ofFrame;
  }

  void EndFixedStep() { clock.deltaTime = frameDelta_; }

  /// All of it but `frameCount`, in the order in which a save has it. It is for between frames.
  std::array<double*, 13> Numbers() {
    return {&clock.time,      &clock.deltaTime, &clock.unscaledTime,   &clock.unscaledDeltaTime,
            &clock.fixedTime, &clock.timeScale, &clock.fixedDeltaTime, &clock.maximumDeltaTime,
            &frameDelta_,     &accrued_,        &timeError_,           &unscaledError_,
            &fixedError_};
  }

  /// Whether frames could have led to it.
  bool IsSound() const {
    const auto isAmount = [](double number) { return number >= 0 && std::isfinite(number); };
    return isAmount(clock.time) && isAmount(clock.deltaTime) && isAmount(clock.unscaledTime) &&
           isAmount(clock.unscaledDeltaTime) && isAmount(clock.fixedTime) && isAmount(clock.timeScale) &&
           clock.fixedDeltaTime > 0 && clock.maximumDeltaTime >= 0 && isAmount(frameDelta_) &&
           isAmount(accrued_) && accrued_ <= 2 * clock.time &&
           std::isfinite(timeError_ + unscaledError_ + fixedError_);
  }

 private:
  double frameDelta_ = 0;
  double accrued_ = 0;
  double timeError_ = 0;
  double unscaledError_ = 0;
  double fixedError_ = 0;
};

}  // namespace mn::detail
