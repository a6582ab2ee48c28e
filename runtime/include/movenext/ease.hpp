// Easing curves for mn::Tween. Each gives 0 for 0 and 1 for 1; Back and Elastic overshoot in between. Sine,
// Expo and Elastic use the C library's functions, whose last bit may differ between platforms.
#pragma once

namespace mn::ease {

double Linear(double t) noexcept;

double InSine(double t) noexcept;
double OutSine(double t) noexcept;
double InOutSine(double t) noexcept;

double InQuad(double t) noexcept;
double OutQuad(double t) noexcept;
double InOutQuad(double t) noexcept;

double InCubic(double t) noexcept;
double OutCubic(double t) noexcept;
double InOutCubic(double t) noexcept;

double InQuart(double t) noexcept;
double OutQuart(double t) noexcept;
double InOutQuart(double t) noexcept;

double InExpo(double t) noexcept;
double OutExpo(double t) noexcept;
double InOutExpo(double t) noexcept;

double InCirc(double t) noexcept;
double OutCirc(double t) noexcept;
double InOutCirc(double t) noexcept;

double InBack(double t) noexcept;
double OutBack(double t) noexcept;
double InOutBack(double t) noexcept;

double InElastic(double t) noexcept;
double OutElastic(double t) noexcept;
double InOutElastic(double t) noexcept;

double InBounce(double t) noexcept;
double OutBounce(double t) noexcept;
double InOutBounce(double t) noexcept;

}  // namespace mn::ease
