#pragma once

#include "canvas.hpp"
#include "game.hpp"

void Draw(Canvas& canvas, Game& game, bool isRewinding);
