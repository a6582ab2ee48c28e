// The game's own state. It is a plain value, so saving it is a copy; the coroutines are saved by a snapshot.
#pragma once

#include <cmath>
#include <vector>

inline constexpr float kArenaWidth = 760;
inline constexpr float kArenaHeight = 720;
inline constexpr float kFullTurn = 6.2831853F;
inline constexpr int kBossHealth = 300;
inline constexpr int kLives = 3;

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

enum class Tint { Rose, Gold, Violet, Ice };

struct Bullet {
  Vec position;
  Vec velocity;
  Tint tint;
  float radius;
};

struct World {
  Vec player{kArenaWidth / 2, 630};
  int lives = kLives;
  bool isPlayerSafe = false;
  std::vector<Bullet> shots;

  Vec boss{kArenaWidth / 2, -80};
  int health = kBossHealth;
  bool isShielded = false;
  const char* phase = "";
  std::vector<Bullet> bullets;
};
