// MOVENEXT_RANDOM_OPERATIONS sets the number of frames, and MOVENEXT_RANDOM_SEED the first seed.
#include <doctest/doctest.h>

#include <random>

#include "../support/settings.hpp"
#include "game.hpp"

namespace {

constexpr long kFramesPerSeed = 200;

void PlayInLockstep(unsigned seed) {
  std::mt19937 random(seed);
  Game straight({seed});
  auto game = std::make_unique<Game>(GameState{seed});
  for (long frame = 0; frame < kFramesPerSeed; frame++) {
    CAPTURE(frame);
    straight.PlayFrame();
    game->PlayFrame();
    REQUIRE(game->state.trace == straight.state.trace);
    if (random() % 3 != 0) continue;

    const Bytes bytes = mn::Save(game->scheduler, game->names);
    REQUIRE(bytes == mn::Save(straight.scheduler, straight.names));
    const GameState state = game->state;
    if (random() % 2 == 0) {
      game = std::make_unique<Game>(state);
    } else {
      game->state.dice++;
      for (unsigned strays = random() % 4; strays > 0; strays--) game->PlayFrame();
    }
    const mn::LoadReport report = mn::Load(game->scheduler, bytes, game->names);
    game->state = state;
    REQUIRE(report.loaded == straight.scheduler.Count());
    REQUIRE(bytes == mn::Save(game->scheduler, game->names));
  }
}

}  // namespace

TEST_CASE("a run that is saved and loaded at random, afresh or after straying, is the unbroken run") {
  const long firstSeed = Setting("MOVENEXT_RANDOM_SEED", 1);
  const long seeds = Setting("MOVENEXT_RANDOM_OPERATIONS", 2000) / kFramesPerSeed;
  for (long seed = firstSeed; seed < firstSeed + seeds; ++seed) {
    CAPTURE(seed);
    PlayInLockstep(static_cast<unsigned>(seed));
  }
}
