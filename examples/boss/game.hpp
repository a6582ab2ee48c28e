// The rules, and the history that makes time run backwards.
#pragma once

#include <cstddef>
#include <movenext/movenext.hpp>
#include <vector>

#include "world.hpp"

struct Input {
  Vec move;
  bool rewinds = false;
};

class Game {
 public:
  static constexpr std::size_t kHistoryFrames = 600;

  Game();

  /// Goes one frame forward, or while rewinding one back.
  void Update(const Input& input);

  const World& GetWorld() const { return world_; }
  const mn::Scheduler& GetScheduler() const { return scheduler_; }
  std::size_t SavedFrames() const { return saved_; }
  /// The world as it was `frames` ago, from 1 to SavedFrames().
  const World& Past(std::size_t frames) const { return history_[IndexOfPast(frames)].world; }

 private:
  struct Moment {
    World world;
    mn::Snapshot coroutines;
  };

  std::size_t IndexOfPast(std::size_t frames) const {
    return (next_ + kHistoryFrames - frames) % kHistoryFrames;
  }
  void Save();
  void Rewind();
  void Step(Vec move);
  mn::Routine<> Gun();
  mn::Routine<> Recover();

  World world_;
  mn::Scheduler scheduler_;
  std::vector<Moment> history_{kHistoryFrames};
  std::size_t next_ = 0;
  std::size_t saved_ = 0;
};
