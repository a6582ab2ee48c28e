// The boss is plain coroutines. Nothing here knows that time can be rewound.
#include "boss.hpp"

namespace {

void Shoot(World& world, float angle, float speed, Tint tint, float radius) {
  world.bullets.push_back({world.boss + Polar(angle, 34), Polar(angle, speed), tint, radius});
}

MN_GENERATOR mn::Routine<> GlideTo(World& world, Vec goal, float seconds) {
  const Vec start = world.boss;
  for (float t = 0; t < 1;) {
    co_yield nullptr;
    t = std::fmin(t + (static_cast<float>(mn::Time().deltaTime) / seconds), 1.0F);
    world.boss = start + (goal - start) * (t * t * (3 - (2 * t)));
  }
}

MN_GENERATOR mn::Routine<> Patrol(World& world, float reach) {
  const float middle = kArenaWidth / 2;
  const std::vector<Vec> stops{{middle - reach, 220}, {middle, 260}, {middle + reach, 220}, {middle, 190}};
  for (;;) {
    for (const Vec& stop : stops) co_await GlideTo(world, stop, 2);
  }
}

MN_GENERATOR mn::Routine<> Spiral(World& world, int arms, float twist, Tint tint) {
  for (float angle = 0;; angle = std::fmod(angle + twist, kFullTurn)) {
    for (int arm = 0; arm < arms; arm++) Shoot(world, angle + (kFullTurn * arm / arms), 125, tint, 4.5F);
    co_yield mn::WaitForSeconds(0.125);
  }
}

MN_GENERATOR mn::Routine<> Rings(World& world, int count) {
  for (int ring = 0;; ring++) {
    for (int i = 0; i < count; i++) Shoot(world, kFullTurn * (i + (0.5F * ring)) / count, 150, Tint::Gold, 6);
    co_yield mn::WaitForSeconds(1.5);
  }
}

MN_GENERATOR mn::Routine<> Snipe(World& world) {
  for (;;) {
    co_yield mn::WaitForSeconds(2);
    const float aim = (world.player - world.boss).Angle();
    for (int shot = 0; shot < 5; shot++) {
      Shoot(world, aim, 330, Tint::Ice, 7);
      co_yield mn::WaitForFrames(4);
    }
  }
}

MN_GENERATOR mn::Routine<> UntilHealth(const World& world, int health) {
  co_await mn::WaitUntil([&] { return world.health <= health; });
}

MN_GENERATOR mn::Routine<> Regroup(World& world, const char* phase) {
  world.phase = phase;
  world.isShielded = true;
  const mn::Finally lowerShield{[&] { world.isShielded = false; }};
  co_await GlideTo(world, {kArenaWidth / 2, 230}, 1.5F);
}

}  // namespace

MN_GENERATOR mn::Routine<> Fight(World& world) {
  co_await Regroup(world, "I. Rings");
  co_await mn::WhenAny(UntilHealth(world, 240), Patrol(world, 180), Rings(world, 30), Snipe(world));

  co_await Regroup(world, "II. Bloom");
  co_await mn::WhenAny(UntilHealth(world, 100), Patrol(world, 30), Spiral(world, 5, 0.13F, Tint::Rose),
                       Spiral(world, 5, -0.13F, Tint::Violet), Rings(world, 36));

  co_await Regroup(world, "III. Storm");
  co_await mn::WhenAny(UntilHealth(world, 0), Patrol(world, 220), Spiral(world, 3, 0.4F, Tint::Violet),
                       Rings(world, 20), Snipe(world));

  world.phase = "Defeated";
  world.bullets.clear();
  co_await GlideTo(world, {world.boss.x, -120}, 3);
}
