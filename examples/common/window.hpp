// Shows a canvas with SDL2, or saves it.
#pragma once

#include <SDL.h>

#include <functional>

#include "canvas.hpp"

struct WindowCalls {
  /// Called once for each key that goes down.
  std::function<void(SDL_Keycode key)> press;
  /// Called 60 times a second, with the keys that are held, by scancode.
  std::function<void(const Uint8* held)> update;
  std::function<void(Canvas& canvas)> draw;
};

/// Returns when the window is closed or Escape is pressed. Like the next, it prints why if it gives false.
bool RunWindow(const char* title, const WindowCalls& calls);
bool SaveBmp(Canvas& canvas, const char* path);
