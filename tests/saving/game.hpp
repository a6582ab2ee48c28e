// A random game that uses every wait, group, lock, event and clock, and plays alike under every compiler. Its
// scripts take any values in their locals.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <movenext/movenext.hpp>
#include <movenext/save.hpp>
#include <string>
#include <vector>

using Bytes = std::vector<std::byte>;

/// What a game would save for itself.
struct GameState {
  std::uint64_t dice = 0;
  std::uint64_t trace = 0;
  std::array<mn::OwnerId, 4> ids{};
};

class Game {
 public:
  explicit Game(const GameState& given);
  Game(const Game&) = delete;
  Game& operator=(const Game&) = delete;
  ~Game();

  void PlayFrame();

  unsigned Pick(unsigned choices);
  void Record(std::uint64_t event) { state.trace = (state.trace * 1099511628211U) + event; }
  void Record(const std::string& text);
  /// Adds one to it, and records it.
  void Bump(unsigned& counter);
  void Meddle();
  mn::Signal& AnySignal() { return signals_[Pick(3)]; }
  mn::OwnerRef AnyEntity() { return scheduler[state.ids[Pick(4)]]; }
  mn::Event<std::string>& AnyEvent() { return Pick(2) == 0 ? event_ : AnyEntity().GetEvent<std::string>(); }
  mn::Coroutine<unsigned>& AnyHandle() { return handles_[Pick(16)]; }

  mn::Scheduler scheduler;
  mn::Names names;
  GameState state;
  /// A changed save may point into a frame that ends too soon. That is the script's affair, and not the
  /// load's.
  bool followsPointers = true;

 private:
  void Start();
  template <class Owner>
  void StartOn(Owner&& owner);
  void MeddleWithGameplay();

  unsigned outside_ = 0;
  std::array<mn::Coroutine<unsigned>, 16> handles_{};
  mn::Coroutine<std::string> story_{};
  std::array<mn::Signal, 3> signals_;
  mn::Event<std::string> event_;
  int nesting_ = 0;
  bool isOver_ = false;
  std::array<std::unique_ptr<mn::Owner>, 4> owners_;
};
