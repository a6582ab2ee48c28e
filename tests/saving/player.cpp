// Plays the random game, and prints its trace and its checksum after each frame.
//
//     player FILE save SEED FRAMES    plays, saves, and then prints the frames that follow
//     player FILE load                loads, and prints the same
#include <cinttypes>
#include <cstdio>
#include <fstream>
#include <iterator>

#include "game.hpp"

namespace {

using SavedId = mn::SavedAs<mn::OwnerId>;

void Save(Game& game, const std::string& path) {
  const Bytes bytes = mn::Save(game.scheduler, game.names);
  std::ofstream(path, std::ios::binary)
      .write(reinterpret_cast<const char*>(bytes.data()), static_cast<std::streamsize>(bytes.size()));
  std::ofstream state(path + ".state");
  state << game.state.dice << ' ' << game.state.trace;
  for (const mn::OwnerId id : game.state.ids) state << ' ' << SavedId::Save(id);
  state << '\n';
}

void Load(Game& game, const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  mn::Load(game.scheduler, std::string(std::istreambuf_iterator<char>(file), {}), game.names);
  std::ifstream state(path + ".state");
  state >> game.state.dice >> game.state.trace;
  for (mn::OwnerId& id : game.state.ids) id = SavedId::Load(*std::istream_iterator<std::uint64_t>(state));
}

}  // namespace

int main(int count, char** words) try {
  if (count != 3 && count != 5) return 2;
  Game game({count == 5 ? std::stoul(words[3]) : 0});
  for (int frames = count == 5 ? std::stoi(words[4]) : 0; frames > 0; frames--) game.PlayFrame();
  count == 5 ? Save(game, words[1]) : Load(game, words[1]);
  for (int frame = 0; frame < 12; frame++) {
    game.PlayFrame();
    std::printf("%016" PRIx64 " %016" PRIx64 "\n", game.state.trace,
                mn::Checksum(game.scheduler, game.names));
  }
} catch (const std::exception& error) {
  std::puts(error.what());
  return 1;
}
