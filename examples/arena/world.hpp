// The game's own state. It is plain data, so keeping it for a rewind is a copy; a snapshot keeps the scripts.
#pragma once

#include <array>
#include <cstdint>
#include <movenext/movenext.hpp>

#include "vec.hpp"

inline constexpr Vec kCentre{400, 380};
inline constexpr float kArenaRadius = 315;
inline constexpr float kSwordLength = 78;
inline constexpr int kHeroHealth = 8;
inline constexpr int kOrcHealth = 3;

struct Input {
  Vec move;
  bool swings = false;
  bool freezes = false;
  bool pauses = false;
  bool skips = false;
  bool rewinds = false;
};

/// What an owner's event carries.
struct Hit {
  int damage;
  float angle;
};

struct Body {
  mn::OwnerId id;  // It exists for as long as the body does.
  Vec position;
  float facing = 0;
  float size = 0;
  float flash = 0;
  float windup = 0;
  int health = 0;
  bool isReeling = false;
};

struct World {
  Input input;
  std::uint32_t dice = 7;

  Body hero;
  float swing = 1;  // How far the sword has gone round.
  float frost = 0;
  std::array<Body, 24> orcs;
  int wave = 0;
  int spawned = 0;
  int slain = 0;

  const char* caption = "";
  std::size_t letters = 0;
  float gate = 0;
  bool isInMenu = false;
  float menuGlow = 0;
};
