#include "game.hpp"

#include <algorithm>

#include "boss.hpp"

namespace {

constexpr float kFrameSeconds = 1.0F / 60;
constexpr float kPlayerSpeed = 260;

/// Moves `bullets` on, and removes those that leave the arena or touch the target. Returns how many did that.
int Fly(std::vector<Bullet>& bullets, Vec target, float targetRadius) {
  int hits = 0;
  for (Bullet& bullet : bullets) bullet.position = bullet.position + bullet.velocity * kFrameSeconds;
  const auto isSpent = [&](const Bullet& bullet) {
    const Vec at = bullet.position;
    const bool isHit = (at - target).Length() < targetRadius + bullet.radius;
    hits += isHit ? 1 : 0;
    return isHit || at.x < -20 || at.x > kArenaWidth + 20 || at.y < -20 || at.y > kArenaHeight + 20;
  };
  bullets.erase(std::remove_if(bullets.begin(), bullets.end(), isSpent), bullets.end());
  return hits;
}

}  // namespace

MN_GENERATOR mn::Routine<> Game::Gun() {
  while (world_.health > 0) {
    world_.shots.push_back({world_.player - Vec{0, 16}, {0, -700}, Tint::Ice, 2.5F});
    co_yield mn::WaitForFrames(5);
  }
}

MN_GENERATOR mn::Routine<> Game::Recover() {
  world_.isPlayerSafe = true;
  co_yield mn::WaitForSeconds(3);
  world_.isPlayerSafe = false;
}

Game::Game() {
  scheduler_.StartCoroutine(Fight(world_));
  scheduler_.StartCoroutine(Gun());
}

void Game::Update(const Input& input) {
  if (input.rewinds) return Rewind();
  // With no lives left, the only way on is back.
  if (world_.lives == 0) return;
  Save();
  Step(input.move);
}

void Game::Save() {
  history_[next_].world = world_;
  scheduler_.TakeSnapshot(history_[next_].coroutines);
  next_ = (next_ + 1) % kHistoryFrames;
  saved_ = std::min(saved_ + 1, kHistoryFrames);
}

void Game::Rewind() {
  if (saved_ == 0) return;
  next_ = IndexOfPast(1);
  saved_--;
  scheduler_.Restore(history_[next_].coroutines);
  world_ = history_[next_].world;
}

void Game::Step(Vec move) {
  const Vec moved = world_.player + move * (kPlayerSpeed * kFrameSeconds / std::max(move.Length(), 1.0F));
  world_.player = {std::clamp(moved.x, 14.0F, kArenaWidth - 14),
                   std::clamp(moved.y, 70.0F, kArenaHeight - 44)};
  scheduler_.Tick(kFrameSeconds);

  const int damage = Fly(world_.shots, world_.boss, 44);
  if (!world_.isShielded) world_.health = std::max(world_.health - damage, 0);
  if (Fly(world_.bullets, world_.player, 2) > 0 && !world_.isPlayerSafe) {
    world_.lives--;
    scheduler_.StartCoroutine(Recover());
  }
}
