// An address with no name cannot be saved, and a name with no object, or of another type, cannot be loaded.
// lowered only: native coroutines cannot be saved
#include <cstring>
#include "quest.hpp"

int main() {
  Game game, other;
  game.Begin();
  try {
    (void)mn::Save(game.scheduler, mn::Names{});
  } catch (const mn::NotSaveable& error) {
    std::printf("names the local: %d\n", std::strstr(error.what(), "village") != nullptr);
  }
  const std::vector<std::byte> bytes = mn::Save(game.scheduler, game.names);
  mn::Names missing, wrong;
  std::string impostor;
  wrong.Add("village", impostor);
  for (mn::Names* names : {&missing, &wrong}) {
    try {
      mn::Load(other.scheduler, bytes, *names);
    } catch (const mn::LoadError& error) {
      std::printf("names it: %d, count %d\n", std::strstr(error.what(), "village") != nullptr, int(other.scheduler.Count()));
    }
  }
}
