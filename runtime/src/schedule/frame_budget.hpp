#pragma once

#include <chrono>
#include <limits>

namespace mn::detail {

/// Measures the wall time that a frame's coroutines use, for TimeSlice. With no limit it reads no clock.
class FrameBudget {
 public:
  /// Coroutines are running while one of these exists.
  class Spending {
   public:
    explicit Spending(FrameBudget& budget) : budget_(budget) {
      if (budget_.depth_++ == 0 && budget_.IsLimited()) budget_.since_ = WallClock::now();
    }
    Spending(const Spending&) = delete;
    Spending& operator=(const Spending&) = delete;
    ~Spending() {
      if (--budget_.depth_ == 0 && budget_.IsLimited()) budget_.spent_ = budget_.SpentSoFar();
    }

   private:
    FrameBudget& budget_;
  };

  double Limit() const { return limit_; }
  void SetLimit(double seconds) {
    if (!IsLimited()) since_ = WallClock::now();
    limit_ = seconds;
  }

  void BeginFrame() { spent_ = 0; }
  bool HasTimeLeft() const { return !IsLimited() || SpentSoFar() < limit_; }

 private:
  using WallClock = std::chrono::steady_clock;
  static constexpr double kUnlimited = std::numeric_limits<double>::infinity();

  bool IsLimited() const { return limit_ != kUnlimited; }
  double SpentSoFar() const {
    return spent_ + std::chrono::duration<double>(WallClock::now() - since_).count();
  }

  double limit_ = kUnlimited;
  double spent_ = 0;
  WallClock::time_point since_;
  int depth_ = 0;
};

}  // namespace mn::detail
