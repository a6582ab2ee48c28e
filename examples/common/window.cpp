#include "window.hpp"

#include <cstdio>
#include <memory>

namespace {

constexpr int kPitch = Canvas::kWidth * 4;

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

bool FailWithSdl() {
  std::fprintf(stderr, "%s\n", SDL_GetError());
  return false;
}

bool Loop(const char* title, const WindowCalls& calls) {
  const Owned<SDL_Window> window(SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                                  Canvas::kWidth, Canvas::kHeight, SDL_WINDOW_RESIZABLE),
                                 SDL_DestroyWindow);
  if (!window) return FailWithSdl();
  const Owned<SDL_Renderer> renderer(SDL_CreateRenderer(window.get(), -1, 0), SDL_DestroyRenderer);
  if (!renderer) return FailWithSdl();
  const Owned<SDL_Texture> texture(
      SDL_CreateTexture(renderer.get(), SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STREAMING, Canvas::kWidth,
                        Canvas::kHeight),
      SDL_DestroyTexture);
  if (!texture) return FailWithSdl();
  SDL_RenderSetLogicalSize(renderer.get(), Canvas::kWidth, Canvas::kHeight);

  Canvas canvas;
  for (double due = SDL_GetTicks();; SDL_Delay(1)) {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
      const SDL_Keycode key =
          event.type == SDL_KEYDOWN && event.key.repeat == 0 ? event.key.keysym.sym : SDLK_UNKNOWN;
      if (event.type == SDL_QUIT || key == SDLK_ESCAPE) return true;
      if (key != SDLK_UNKNOWN) calls.press(key);
    }
    const double now = SDL_GetTicks();
    if (now < due) continue;
    // After a stall it catches up by a few frames at most.
    for (due = std::fmax(due, now - 100); due <= now; due += 1000.0 / 60)
      calls.update(SDL_GetKeyboardState(nullptr));

    calls.draw(canvas);
    SDL_UpdateTexture(texture.get(), nullptr, canvas.Pixels(), kPitch);
    SDL_RenderClear(renderer.get());
    SDL_RenderCopy(renderer.get(), texture.get(), nullptr, nullptr);
    SDL_RenderPresent(renderer.get());
  }
}

}  // namespace

bool RunWindow(const char* title, const WindowCalls& calls) {
  SDL_SetMainReady();
  const bool hasWorked = SDL_Init(SDL_INIT_VIDEO) == 0 ? Loop(title, calls) : FailWithSdl();
  SDL_Quit();
  return hasWorked;
}

bool SaveBmp(Canvas& canvas, const char* path) {
  const Owned<SDL_Surface> surface(
      SDL_CreateRGBSurfaceWithFormatFrom(canvas.Pixels(), Canvas::kWidth, Canvas::kHeight, 32, kPitch,
                                         SDL_PIXELFORMAT_RGB888),
      SDL_FreeSurface);
  return (surface && SDL_SaveBMP(surface.get(), path) == 0) || FailWithSdl();
}
