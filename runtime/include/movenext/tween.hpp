#pragma once

#include <utility>

#include "ease.hpp"
#include "running.hpp"

namespace mn {

/// A wait that calls `apply(ease(0))` at once, then once a frame, in the condition pass, with the eased
/// fraction of `seconds` of its owner's time, and last with exactly 1. With `seconds <= 0` it calls only
/// `apply(1)`, and NaN throws InvalidOperation. What either function throws is thrown at the wait.
///
///     co_await mn::Tween(0.5, [&](double t) { door.angle = 90 * t; }, mn::ease::OutCubic);
template <class Apply, class Ease = double (*)(double)>
class Tween {
 public:
  MN_DETAIL_WAIT Tween(double seconds, Apply apply, Ease ease = &ease::Linear)
      : apply_(std::move(apply)), ease_(std::move(ease)), seconds_(seconds) {
    const bool isPositive = seconds > 0;
    if (!isPositive && !(seconds <= 0)) detail::Throw<InvalidOperation>("the time of a tween cannot be NaN");
  }

 private:
  friend struct detail::SaveAccess;
  friend struct detail::WaitAccess;
  template <class T, class Facts>
  friend struct detail::Row;

  static constexpr double kUnbegun = -1;

  detail::Request ToRequest() {
    elapsed_ = kUnbegun;
    detail::Request request = detail::Request::On(detail::Request::Kind::Condition, this);
    request.isOver = &Step;
    return request;
  }

  static bool Step(detail::Run& run, void* object) noexcept {
    Tween& tween = *static_cast<Tween*>(object);
    tween.elapsed_ = tween.elapsed_ < 0 ? 0 : tween.elapsed_ + detail::ClockOf(run).deltaTime;
    // With a timer's slack, so that both take the same number of frames.
    const bool isOver = tween.seconds_ <= 0 || tween.elapsed_ >= tween.seconds_ * (1 - 1e-6);
    std::exception_ptr error = detail::Guarded([&] {
      tween.apply_(isOver ? 1.0 : static_cast<double>(tween.ease_(tween.elapsed_ / tween.seconds_)));
    });
    if (!error) return isOver;
    run.error = std::move(error);
    return true;
  }

  Apply apply_;
  Ease ease_;
  double seconds_;
  double elapsed_ = kUnbegun;
};

namespace detail {

template <class Apply, class Ease, class Facts>
struct Row<Tween<Apply, Ease>, Facts> {
  static void List(const void* object, Contents& contents) {
    const auto& tween = *static_cast<const Tween<Apply, Ease>*>(object);
    contents.Objects(detail::ErasedAddressOf(tween.apply_), 1, 0);
    contents.Objects(detail::ErasedAddressOf(tween.ease_), 1, 1);
  }
  static constexpr Part kParts[] = {{0, &kTypeOf<Apply, Facts>}, {0, &kTypeOf<Ease, Facts>}};
  static constexpr Type kType = detail::HolderOf<Tween<Apply, Ease>>(kParts, &List);
};

}  // namespace detail
}  // namespace mn
