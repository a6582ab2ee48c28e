// Easing curves for mn::Tween. Each gives 0 for 0 and 1 for 1; Back and Elastic overshoot in between. Sine,
// Expo and Elastic use the C library's functions, whose last bit may differ between platforms.
#pragma once

#include "detail/config.hpp"

namespace mn::ease {

MN_DETAIL_IMPORTED double Linear(double t) noexcept;

MN_DETAIL_IMPORTED double InSine(double t) noexcept;
MN_DETAIL_IMPORTED double OutSine(double t) noexcept;
MN_DETAIL_IMPORTED double InOutSine(double t) noexcept;

MN_DETAIL_IMPORTED double InQuad(double t) noexcept;
MN_DETAIL_IMPORTED double OutQuad(double t) noexcept;
MN_DETAIL_IMPORTED double InOutQuad(double t) noexcept;

MN_DETAIL_IMPORTED double InCubic(double t) noexcept;
MN_DETAIL_IMPORTED double OutCubic(double t) noexcept;
MN_DETAIL_IMPORTED double InOutCubic(double t) noexcept;

MN_DETAIL_IMPORTED double InQuart(double t) noexcept;
MN_DETAIL_IMPORTED double OutQuart(double t) noexcept;
MN_DETAIL_IMPORTED double InOutQuart(double t) noexcept;

MN_DETAIL_IMPORTED double InExpo(double t) noexcept;
MN_DETAIL_IMPORTED double OutExpo(double t) noexcept;
MN_DETAIL_IMPORTED double InOutExpo(double t) noexcept;

MN_DETAIL_IMPORTED double InCirc(double t) noexcept;
MN_DETAIL_IMPORTED double OutCirc(double t) noexcept;
MN_DETAIL_IMPORTED double InOutCirc(double t) noexcept;

MN_DETAIL_IMPORTED double InBack(double t) noexcept;
MN_DETAIL_IMPORTED double OutBack(double t) noexcept;
MN_DETAIL_IMPORTED double InOutBack(double t) noexcept;

MN_DETAIL_IMPORTED double InElastic(double t) noexcept;
MN_DETAIL_IMPORTED double OutElastic(double t) noexcept;
MN_DETAIL_IMPORTED double InOutElastic(double t) noexcept;

MN_DETAIL_IMPORTED double InBounce(double t) noexcept;
MN_DETAIL_IMPORTED double OutBounce(double t) noexcept;
MN_DETAIL_IMPORTED double InOutBounce(double t) noexcept;

}  // namespace mn::ease
