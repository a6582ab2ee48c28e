#pragma once

#include <cstddef>
#include <movenext/movenext.hpp>
#include <movenext/save.hpp>
#include <string>
#include <vector>

#include "world.hpp"

class Game {
 public:
  static constexpr std::size_t kHistory = 600;

  Game();

  /// Plays one frame, or goes back by one. Returns false if there is none left to go back to.
  bool Update(const Input& input);

  /// These throw, and a load that does has changed nothing.
  void Save(const std::string& path) const;
  void Load(const std::string& path);

  World world;
  mn::Scheduler scheduler;
  // The menu pauses `field`, and frost slows `horde`, with all that is under them.
  mn::Owner field{scheduler};
  mn::Owner horde{scheduler};
  mn::Coroutine<> cutscene;
  mn::Names names;

 private:
  struct Moment {
    World world;
    mn::Snapshot scripts;
  };

  std::vector<Moment> history_ = std::vector<Moment>(kHistory);  // A ring.
  std::size_t next_ = 0;
  std::size_t kept_ = 0;
};

/// Starts every script.
void Begin(Game& game);
