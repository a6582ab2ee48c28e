// Every cut and every flipped bit is refused, and the running game is none the worse.
// lowered only: native coroutines cannot be saved
#include "quest.hpp"

int main() {
  Game game;
  game.Begin();
  game.Run(3);
  const std::vector<std::byte> good = mn::Save(game.scheduler, game.names);
  game.Run(1);
  int accepted = 0;
  const auto attempt = [&](const std::vector<std::byte>& bytes) {
    try {
      mn::Load(game.scheduler, bytes, game.names);
      accepted++;
    } catch (const mn::LoadError&) {
    }
  };
  for (std::size_t at = 0; at < good.size(); at++) {
    attempt({good.begin(), good.begin() + long(at)});
    for (int bit = 0; bit < 8; bit++) {
      std::vector<std::byte> flipped = good;
      flipped[at] ^= std::byte(1 << bit);
      attempt(flipped);
    }
  }
  std::printf("accepted %d\n", accepted);
  game.Run(4);
  game.Report();
}
