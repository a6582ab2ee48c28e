#pragma once

#include <exception>

#include "game.hpp"

enum class Verdict : std::uint8_t { Loaded, Refused, RefusedAndChanged };

/// Loads any bytes into a game that is under way, and plays on if they are taken.
inline Verdict TryToLoad(const Bytes& bytes, bool dropsIncompatible) {
  Game game({3});
  const Bytes empty = mn::Save(game.scheduler, game.names);
  game.PlayFrame();
  const Bytes before = mn::Save(game.scheduler, game.names);
  mn::LoadOptions options;
  options.dropIncompatible = dropsIncompatible;
  try {
    mn::Load(game.scheduler, bytes, game.names, options);
  } catch (const mn::LoadError&) {
    return mn::Save(game.scheduler, game.names) == before ? Verdict::Refused : Verdict::RefusedAndChanged;
  }
  game.followsPointers = false;
  try {
    (void)mn::Save(game.scheduler, game.names);
  } catch (const mn::NotSaveable&) {
    game.Record(0);
  }
  // A game may set its clock so, and then has endless fixed steps.
  const mn::Clock clock = game.scheduler.Time();
  const bool isTame = (clock.time + clock.timeScale) / clock.fixedDeltaTime < 1e4;
  for (int frame = 0; isTame && frame < 4; frame++) game.PlayFrame();
  mn::Load(game.scheduler, empty, game.names);
  return Verdict::Loaded;
}
