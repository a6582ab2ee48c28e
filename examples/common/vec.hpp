#pragma once

#include <cmath>

inline constexpr float kFullTurn = 6.2831853F;

struct Vec {
  float x = 0;
  float y = 0;

  Vec operator+(Vec other) const { return {x + other.x, y + other.y}; }
  Vec operator-(Vec other) const { return {x - other.x, y - other.y}; }
  Vec operator*(float scale) const { return {x * scale, y * scale}; }
  float Length() const { return std::sqrt((x * x) + (y * y)); }
  float Angle() const { return std::atan2(y, x); }
};

inline Vec Polar(float angle, float length) { return {std::cos(angle) * length, std::sin(angle) * length}; }
