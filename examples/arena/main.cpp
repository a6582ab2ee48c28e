// A fight with hit-stop, a frost spell, a pause menu, a cutscene that can be skipped, and keys that rewind,
// save and load.
//
//     arena                                   plays in a window
//     arena --replay RECORDING PICTURE.bmp    plays a recording with no window, checks it and saves a picture
#include <algorithm>
#include <cstdio>
#include <fstream>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "view.hpp"
#include "window.hpp"

namespace {

constexpr const char* kSaveFile = "arena.save";

template <class Action>
bool Try(Action action) try {
  action();
  return true;
} catch (const std::exception& error) {
  std::fprintf(stderr, "arena: %s\n", error.what());
  return false;
}

bool PlayInWindow() {
  Game game;
  Input input;
  WindowCalls calls;
  calls.press = [&](SDL_Keycode key) {
    input.pauses |= key == SDLK_p;
    input.skips |= key == SDLK_RETURN;
    if (key == SDLK_F5) Try([&] { game.Save(kSaveFile); });
    if (key == SDLK_F9) Try([&] { game.Load(kSaveFile); });
  };
  calls.update = [&](const Uint8* held) {
    const auto axis = [&](int less, int more) { return static_cast<float>(held[more] - held[less]); };
    input.move = {axis(SDL_SCANCODE_LEFT, SDL_SCANCODE_RIGHT), axis(SDL_SCANCODE_UP, SDL_SCANCODE_DOWN)};
    input.swings = held[SDL_SCANCODE_SPACE] != 0;
    input.freezes = held[SDL_SCANCODE_F] != 0;
    input.rewinds = held[SDL_SCANCODE_R] != 0;
    game.Update(input);
    input.pauses = input.skips = false;
  };
  calls.draw = [&](Canvas& canvas) { Draw(canvas, game, input.rewinds); };
  return RunWindow("movenext: arena", calls);
}

/// Each line of a recording is a number of frames, and the keys that are held for them, joined by `+`.
std::vector<Input> ReadRecording(const char* path) {
  std::vector<Input> inputs;
  std::ifstream file(path);
  std::string keys;
  for (unsigned short frames = 0; file >> frames >> keys;) {
    const auto has = [&](const char* key) { return keys.find(key) != std::string::npos; };
    const auto axis = [&](const char* less, const char* more) {
      return (has(more) ? 1.0F : 0.0F) - (has(less) ? 1.0F : 0.0F);
    };
    inputs.insert(inputs.end(), frames,
                  {{axis("left", "right"), axis("up", "down")},
                   has("swing"),
                   has("frost"),
                   has("pause"),
                   has("skip"),
                   has("rewind")});
  }
  return file.eof() ? inputs : std::vector<Input>();
}

/// Where everyone is, and what every script is doing.
std::string Fingerprint(const Game& game) {
  std::string print = std::to_string(mn::Checksum(game.scheduler, game.names));
  const auto add = [&](const Body& body) {
    print += std::to_string(body.id.Value()) + std::to_string(body.position.x) +
             std::to_string(body.position.y) + std::to_string(body.health);
  };
  add(game.world.hero);
  std::for_each(game.world.orcs.begin(), game.world.orcs.end(), add);
  return print;
}

/// Goes back as far as it can, and plays the same keys again.
bool Replays(Game& game, const std::vector<std::pair<Input, std::string>>& played) {
  Input rewind;
  rewind.rewinds = true;
  const int slain = game.world.slain;
  std::size_t frame = played.size();
  while (game.Update(rewind)) frame--;
  std::printf("rewound %zu frames, and %d came back to life\n", played.size() - frame,
              slain - game.world.slain);
  for (; frame < played.size(); frame++) {
    game.Update(played[frame].first);
    if (Fingerprint(game) != played[frame].second) return false;
  }
  return true;
}

/// Hands the game to a new one through a file, again and again.
bool PlaysThroughSaves(const std::vector<std::pair<Input, std::string>>& played, const std::string& path) {
  auto game = std::make_unique<Game>();
  for (std::size_t frame = 0; frame < played.size(); frame++) {
    if (frame % 25 == 0) {
      game->Save(path);
      game = std::make_unique<Game>();
      game->Load(path);
    }
    game->Update(played[frame].first);
    if (Fingerprint(*game) != played[frame].second) return false;
  }
  return true;
}

bool PlayRecording(const char* path, const char* picture) {
  const std::vector<Input> inputs = ReadRecording(path);
  if (inputs.empty()) {
    std::fprintf(stderr, "arena: '%s' is not a recording\n", path);
    return false;
  }
  Game game;
  std::vector<std::pair<Input, std::string>> played;
  for (const Input& input : inputs) {
    const bool wasInCutscene = !game.cutscene.IsDone();
    if (!game.Update(input)) continue;
    if (input.rewinds) {
      played.pop_back();
      continue;
    }
    played.emplace_back(input, Fingerprint(game));
    if (input.skips && wasInCutscene && game.cutscene.IsDone()) std::puts("skipped the cutscene");
    if (input.pauses) std::puts(game.field.IsPaused() ? "paused" : "went on");
  }
  Canvas canvas;
  Draw(canvas, game, false);
  if (!SaveBmp(canvas, picture)) return false;
  bool isSame = Replays(game, played);
  if (!Try([&] { isSame &= PlaysThroughSaves(played, picture + std::string(".save")); })) return false;
  std::puts(isSame ? "the replay is identical" : "the replay differs");
  return isSame;
}

}  // namespace

int main(int count, char** words) {
  if (count == 4 && std::string(words[1]) == "--replay") return PlayRecording(words[2], words[3]) ? 0 : 1;
  if (count == 1) return PlayInWindow() ? 0 : 1;
  std::fputs("usage: arena [--replay RECORDING PICTURE.bmp]\n", stderr);
  return 2;
}
