#pragma once

#include "canvas.hpp"
#include "game.hpp"

struct ViewOptions {
  bool isRewinding = false;
  bool showsCoroutines = true;
};

void Draw(Canvas& canvas, const Game& game, ViewOptions options);
