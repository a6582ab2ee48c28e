#include "game.hpp"

#include <algorithm>

Game::Game() {
  horde.SetParent(&field);
  Begin(*this);
}

bool Game::Update(const Input& input) {
  if (input.rewinds) {
    if (kept_ == 0) return false;
    --kept_;
    next_ = (next_ + kHistory - 1) % kHistory;
    scheduler.Restore(history_[next_].scripts);
    world = history_[next_].world;
    return true;
  }

  scheduler.TakeSnapshot(history_[next_].scripts);
  history_[next_].world = world;
  next_ = (next_ + 1) % kHistory;
  kept_ = std::min(kept_ + 1, kHistory);

  world.input = input;
  if (input.skips) cutscene.FastForward();
  scheduler.Tick(1.0 / 60);
  return true;
}
