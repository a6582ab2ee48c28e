// Everything that happens in the arena.
#include <algorithm>
#include <cstring>
#include <string>

#include "game.hpp"

namespace {

float Roll(World& world) {
  world.dice = (world.dice * 1664525U) + 1013904223U;
  return static_cast<float>(world.dice >> 8U) / (1U << 24U);
}

/// At `speed` a second, of the time of whoever's script is running.
void Move(Body& body, float angle, float speed) {
  const Vec offset = body.position + Polar(angle, speed * static_cast<float>(mn::Time().deltaTime)) - kCentre;
  body.position = kCentre + Polar(offset.Angle(), std::min(offset.Length(), kArenaRadius - body.size));
}

/// A class, since only a lambda that is written in a generator can be saved.
struct Blend {
  float& value;
  float from;
  float to;
  void operator()(double t) const { value = from + ((to - from) * static_cast<float>(t)); }
};

auto Fade(float& value, float from, float to, double seconds, double (*ease)(double) = mn::ease::Linear) {
  return mn::Tween(seconds, Blend{value, from, to}, ease);
}

void Strike(Game& game, const Body& attacker, const Body& victim) {
  game.scheduler[victim.id].GetEvent<Hit>().Fire({1, (victim.position - attacker.position).Angle()});
  // Hit-stop. The victim has its own, once it has felt the blow.
  game.scheduler[attacker.id].PauseFor(0.06);
}

MN_GENERATOR MN_SAVEABLE mn::Routine<> Reel(Body& body, float angle) {
  body.isReeling = true;
  const mn::Finally recover{[&] { body.isReeling = false; }};
  co_await mn::Tween(0.3, [&](double t) {
    body.flash = 1 - static_cast<float>(t);
    Move(body, angle, 420 * body.flash);
  });
}

/// However many blows land in one frame, each counts.
MN_GENERATOR MN_SAVEABLE mn::Routine<> Suffer(mn::OwnerRef self, Body& body) {
  while (body.health > 0) {
    const Hit hit = co_await self.GetEvent<Hit>();
    body.health -= hit.damage;
    self.StartCoroutine(Reel(body, hit.angle), mn::Lock::Replace("reel"));
    self.PauseFor(0.08);
  }
}

MN_GENERATOR MN_SAVEABLE mn::Routine<> Attack(Game& game, Body& orc) {
  const Body& hero = game.world.hero;
  const auto gap = [&] { return hero.position - orc.position; };
  while (gap().Length() > 110) {
    orc.facing = gap().Angle();
    Move(orc, orc.facing, 95);
    co_yield nullptr;
  }
  const mn::Finally relax{[&] { orc.windup = 0; }};
  co_await Fade(orc.windup, 0, 1, 0.6);
  for (const double end = mn::Time().time + 0.3; mn::Time().time < end;) {
    Move(orc, orc.facing, 480);
    if (gap().Length() < orc.size + hero.size) {
      Strike(game, orc, hero);
      break;
    }
    co_yield nullptr;
  }
}

MN_GENERATOR MN_SAVEABLE mn::Routine<> Hunt(Game& game, Body& orc) {
  for (;;) {
    co_await mn::CancelIf(Attack(game, orc), [&] { return orc.isReeling; });
    co_await mn::WaitForSeconds(0.4);
  }
}

MN_GENERATOR MN_SAVEABLE mn::Routine<> Orc(Game& game, Body& orc) {
  co_await Fade(orc.size, 0, 17, 0.5, mn::ease::OutBack);
  co_await mn::WhenAny(Suffer(game.scheduler[orc.id], orc), Hunt(game, orc));
  co_await Fade(orc.size, 17, 0, 0.35, mn::ease::InBack);
  game.world.slain++;
  game.scheduler.DestroyOwner(orc.id);
}

void Spawn(Game& game) {
  World& world = game.world;
  const auto isFree = [&](const Body& orc) { return !game.scheduler.Exists(orc.id); };
  Body& orc = *std::find_if(world.orcs.begin(), world.orcs.end(), isFree);
  orc = {game.scheduler.CreateOwner(), kCentre + Polar(kFullTurn * Roll(world), kArenaRadius - 25)};
  orc.health = kOrcHealth;
  mn::OwnerRef owner = game.scheduler[orc.id];
  owner.SetParent(&game.horde);
  owner.SetName("orc " + std::to_string(++world.spawned));
  owner.StartCoroutine(Orc(game, orc));
}

MN_GENERATOR MN_SAVEABLE mn::Routine<> Say(World& world, const char* line) {
  world.caption = line;
  for (world.letters = 0; world.letters < std::strlen(line); world.letters++)
    co_await mn::WaitForSeconds(0.04);
  co_await mn::WaitForSeconds(1);
  world.caption = "";
}

MN_GENERATOR MN_SAVEABLE mn::Routine<> Entrance(World& world) {
  co_await Fade(world.gate, 0, 1, 1.2, mn::ease::OutBounce);
  co_await mn::WhenAll(
      Fade(world.hero.position.y, kCentre.y + kArenaRadius, kCentre.y, 2.5, mn::ease::InOutSine),
      Say(world, "Nobody leaves the arena."));
  co_await mn::WhenAll(Fade(world.gate, 1, 0, 0.4, mn::ease::InCubic),
                       Say(world, "But you may have come in earlier."));
}

MN_GENERATOR MN_SAVEABLE mn::Routine<> Waves(Game& game) {
  World& world = game.world;
  co_await game.cutscene;
  for (;;) {
    const int count = std::min(2 + (2 * ++world.wave), static_cast<int>(world.orcs.size()));
    for (int each = 0; each < count; each++) {
      Spawn(game);
      co_await mn::WaitForSeconds(0.35);
    }
    co_await mn::WaitUntil([&] { return world.slain == world.spawned; });
  }
}

MN_GENERATOR MN_SAVEABLE mn::Routine<> Walk(World& world) {
  for (;;) {
    if (world.input.move.Length() > 0) Move(world.hero, world.hero.facing = world.input.move.Angle(), 210);
    co_yield nullptr;
  }
}

MN_GENERATOR MN_SAVEABLE mn::Routine<> Swing(Game& game) {
  World& world = game.world;
  for (;;) {
    co_await mn::WaitUntil([&] { return world.input.swings; });
    co_await Fade(world.swing, 0, 0.5, 0.1, mn::ease::InQuad);
    for (const Body& orc : world.orcs) {
      if (orc.health > 0 && (orc.position - world.hero.position).Length() < kSwordLength + orc.size)
        Strike(game, world.hero, orc);
    }
    co_await Fade(world.swing, 0.5, 1, 0.15, mn::ease::OutQuad);
    co_await mn::WaitForSeconds(0.15);
  }
}

MN_GENERATOR MN_SAVEABLE mn::Routine<> Frost(Game& game) {
  const mn::Finally thaw{[&] { game.horde.SetTimeScale(1); }};
  for (;;) {
    co_await mn::WaitUntil([&] { return game.world.input.freezes; });
    co_await mn::Tween(
        4,
        [&](double t) {
          game.world.frost = 1 - static_cast<float>(t);
          game.horde.SetTimeScale(0.2 + (0.8 * t));
        },
        mn::ease::InQuart);
    co_await mn::WaitForSeconds(3);
  }
}

MN_GENERATOR MN_SAVEABLE mn::Routine<> Hero(Game& game) {
  World& world = game.world;
  co_await game.cutscene;
  co_await mn::WhenAny(Suffer(game.scheduler[world.hero.id], world.hero), Walk(world), Swing(game),
                       Frost(game));
  world.frost = 0;
  for (;;) co_await Say(world, "You fell. Hold R, and you did not.");
}

MN_GENERATOR MN_SAVEABLE mn::Routine<> Glow(World& world) {
  for (;;) {
    co_await Fade(world.menuGlow, 0, 1, 0.6, mn::ease::InOutSine);
    co_await Fade(world.menuGlow, 1, 0, 0.6, mn::ease::InOutSine);
  }
}

MN_GENERATOR MN_SAVEABLE mn::Routine<> Menu(Game& game) {
  World& world = game.world;
  const auto pressed = [&] { return world.input.pauses; };
  for (;;) {
    co_await mn::WaitUntil(pressed);
    {
      const mn::ScopedPause open{game.field};
      world.isInMenu = true;
      co_yield nullptr;
      co_await mn::WhenAny(mn::WaitUntil(pressed), Glow(world));
      world.isInMenu = false;
    }
    co_yield nullptr;
  }
}

}  // namespace

void Begin(Game& game) {
  Body& hero = game.world.hero;
  hero = {game.scheduler.CreateOwner(), kCentre + Vec{0, kArenaRadius}, -kFullTurn / 4, 15};
  hero.health = kHeroHealth;
  game.field.SetName("field");
  game.scheduler[hero.id].SetName("hero");
  game.scheduler[hero.id].SetParent(&game.field);

  game.cutscene = game.field.StartCoroutine(Entrance(game.world));
  game.scheduler[hero.id].StartCoroutine(Hero(game));
  game.field.StartCoroutine(Waves(game));
  game.scheduler.StartCoroutine(Menu(game));
}
