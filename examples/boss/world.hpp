// The game's own state. It is a plain value, so saving it is a copy; the coroutines are saved by a snapshot.
#pragma once

#include <vector>

#include "vec.hpp"

inline constexpr float kArenaWidth = 760;
inline constexpr float kArenaHeight = 720;
inline constexpr int kBossHealth = 300;
inline constexpr int kLives = 3;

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
