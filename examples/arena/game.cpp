#include "game.hpp"

#include <algorithm>

#include "save_file.hpp"

namespace {

struct SavedGame {
  World world;
  std::vector<std::byte> scripts;
};

/// As a parameter of this, the world too is saved by field name, and lasts through patches.
MN_GENERATOR MN_SAVEABLE mn::Enumerator<SavedGame> Keep(SavedGame game) { co_yield std::move(game); }

}  // namespace

Game::Game() {
  names.Add("game", *this);
  horde.SetParent(&field);
  Begin(*this);
}

void Game::Save(const std::string& path) const {
  ReplaceFile(path, mn::Save(Keep({world, mn::Save(scheduler, names)}), {}));
}

void Game::Load(const std::string& path) {
  mn::Enumerator<SavedGame> kept;
  mn::Load(kept, ReadFile(path), {});
  for (const SavedGame& saved : kept) {
    mn::Load(scheduler, saved.scripts, names);
    world = saved.world;
  }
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
