#include "movenext/ease.hpp"

#include <cmath>

namespace mn::ease {
namespace {

using Curve = double (*)(double) noexcept;

constexpr double kPi = 3.14159265358979323846;
constexpr double kOvershoot = 1.70158;  // A tenth of the way.

/// `value`, but exact at both ends.
double Pinned(double t, double value) { return t == 0 || t == 1 ? t : value; }

double Out(Curve in, double t) { return 1 - in(1 - t); }
double InOut(Curve in, double t) { return t < 0.5 ? in(2 * t) / 2 : 1 - (in(2 - (2 * t)) / 2); }

// Arcs of one parabola, each twice as wide as the last. The fourth ends at its peak.
double Bounces(double t) {
  double along = t * 2.75;
  double radius = 0.125;
  while (along > 2 * radius) {
    along -= 2 * radius;
    radius *= 2;
  }
  return along * ((2 * radius) - along);
}

}  // namespace

double Linear(double t) noexcept { return t; }

double InSine(double t) noexcept { return Pinned(t, 1 - std::cos(t * kPi / 2)); }
double OutSine(double t) noexcept { return Out(&InSine, t); }
double InOutSine(double t) noexcept { return InOut(&InSine, t); }

double InQuad(double t) noexcept { return t * t; }
double OutQuad(double t) noexcept { return Out(&InQuad, t); }
double InOutQuad(double t) noexcept { return InOut(&InQuad, t); }

double InCubic(double t) noexcept { return t * t * t; }
double OutCubic(double t) noexcept { return Out(&InCubic, t); }
double InOutCubic(double t) noexcept { return InOut(&InCubic, t); }

double InQuart(double t) noexcept { return t * t * t * t; }
double OutQuart(double t) noexcept { return Out(&InQuart, t); }
double InOutQuart(double t) noexcept { return InOut(&InQuart, t); }

double InExpo(double t) noexcept { return Pinned(t, std::exp2(10 * (t - 1))); }
double OutExpo(double t) noexcept { return Out(&InExpo, t); }
double InOutExpo(double t) noexcept { return InOut(&InExpo, t); }

double InCirc(double t) noexcept { return 1 - std::sqrt(1 - (t * t)); }
double OutCirc(double t) noexcept { return Out(&InCirc, t); }
double InOutCirc(double t) noexcept { return InOut(&InCirc, t); }

double InBack(double t) noexcept { return Pinned(t, t * t * (((kOvershoot + 1) * t) - kOvershoot)); }
double OutBack(double t) noexcept { return Out(&InBack, t); }
double InOutBack(double t) noexcept { return InOut(&InBack, t); }

double InElastic(double t) noexcept {
  return Pinned(t, std::exp2(10 * (t - 1)) * std::cos((t - 1) * 2 * kPi / 0.3));
}
double OutElastic(double t) noexcept { return Out(&InElastic, t); }
double InOutElastic(double t) noexcept { return InOut(&InElastic, t); }

double InBounce(double t) noexcept { return Pinned(t, Bounces(t)); }
double OutBounce(double t) noexcept { return Out(&InBounce, t); }
double InOutBounce(double t) noexcept { return InOut(&InBounce, t); }

}  // namespace mn::ease
