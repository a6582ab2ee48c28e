// A boss fight in which time runs backwards while R is held.
//
//     boss                          plays in a window
//     boss --headless PICTURE.bmp   plays a script, rewinds, checks the replay and saves a picture
#include <cstdio>
#include <string>
#include <vector>

#include "view.hpp"
#include "window.hpp"

namespace {

bool PlayInWindow() {
  Game game;
  ViewOptions options;
  WindowCalls calls;
  calls.press = [&](SDL_Keycode key) { options.showsCoroutines ^= key == SDLK_TAB; };
  calls.update = [&](const Uint8* held) {
    const auto axis = [&](int less, int more) { return static_cast<float>(held[more] - held[less]); };
    options.isRewinding = held[SDL_SCANCODE_R] != 0;
    game.Update({{axis(SDL_SCANCODE_LEFT, SDL_SCANCODE_RIGHT), axis(SDL_SCANCODE_UP, SDL_SCANCODE_DOWN)},
                 options.isRewinding});
  };
  calls.draw = [&](Canvas& canvas) { Draw(canvas, game, options); };
  return RunWindow("movenext: boss", calls);
}

/// Looks a little way ahead in each direction, to stay under the boss and out of harm.
Input Autopilot(const World& world) {
  Input best;
  float leastCost = INFINITY;
  for (int way = 0; way < 9; way++) {
    const Vec move = way == 0 ? Vec() : Polar(kFullTurn * way / 8, 1);
    const Vec goal{world.boss.x + (30 * std::sin(static_cast<float>(world.health) / 3)), 610};
    float cost = (world.player + move * 12 - goal).Length();
    for (const float seconds : {0.03F, 0.08F, 0.15F}) {
      for (const Bullet& bullet : world.bullets) {
        const Vec gap = bullet.position + bullet.velocity * seconds - (world.player + move * (260 * seconds));
        cost += 100 * std::fmax(20 - gap.Length(), 0.0F);
      }
    }
    if (cost < leastCost) best.move = move;
    leastCost = std::fmin(leastCost, cost);
  }
  return best;
}

/// Where everything is, and what every coroutine is doing.
std::string Fingerprint(const Game& game) {
  const World& world = game.GetWorld();
  std::string print =
      game.GetScheduler().Describe() + std::to_string(world.health) + std::to_string(world.lives);
  const auto add = [&](Vec place) { print.append(reinterpret_cast<const char*>(&place), sizeof place); };
  add(world.player);
  add(world.boss);
  for (const Bullet& bullet : world.bullets) add(bullet.position);
  return print;
}

bool SavePicture(const Game& game, const char* path) {
  Canvas canvas;
  Draw(canvas, game, {true, true});
  return SaveBmp(canvas, path);
}

int PlayHeadless(const char* picture) {
  // It plays for a while into the second phase, and rewinds into the first.
  constexpr int kFramesInPhase = 500;
  constexpr int kRewound = 590;
  constexpr int kPictureAt = 100;
  constexpr std::size_t kMostFrames = 10000;
  Game game;
  std::vector<Input> inputs;
  std::vector<std::string> prints;
  for (int inPhase = 0; inPhase < kFramesInPhase;) {
    if (inputs.size() == kMostFrames) {
      std::puts("the script does not reach the second phase");
      return 1;
    }
    game.Update(inputs.emplace_back(Autopilot(game.GetWorld())));
    prints.push_back(Fingerprint(game));
    if (std::string_view(game.GetWorld().phase).substr(0, 2) == "II") inPhase++;
  }
  const auto frames = static_cast<int>(inputs.size());
  const std::string reached = game.GetWorld().phase;

  for (int frame = 0; frame < kRewound; frame++) {
    game.Update({{}, true});
    if (frame == kPictureAt && !SavePicture(game, picture)) return 1;
  }
  std::printf("rewound %d frames, from '%s' to '%s'\n", kRewound, reached.c_str(), game.GetWorld().phase);
  for (int frame = frames - kRewound; frame < frames; frame++) {
    game.Update(inputs[frame]);
    if (Fingerprint(game) == prints[frame]) continue;
    std::printf("the replay differs in frame %d\n", frame + 1);
    return 1;
  }
  std::puts("the replay is identical");
  return 0;
}

}  // namespace

int main(int count, char** words) {
  if (count == 3 && std::string(words[1]) == "--headless") return PlayHeadless(words[2]);
  if (count != 1) {
    std::fputs("usage: boss [--headless PICTURE.bmp]\n", stderr);
    return 2;
  }
  return PlayInWindow() ? 0 : 1;
}
