// Makes a copy's pointers lead into the copy, where what was copied owns memory in more than one place.
#pragma once

#include <cstddef>

#include "shape.hpp"

namespace mn::detail {

class Repointing {
 public:
  using TraceAll = void (*)(const void* object, Tracer& tracer);

  /// Finds the addresses in `original` that lead into it. `trace` tells of its own bytes too, as a buffer.
  Repointing(TraceAll trace, const void* original);
  Repointing(const Repointing&) = delete;
  Repointing& operator=(const Repointing&) = delete;
  ~Repointing();

  const Obstacle& GetObstacle() const { return obstacle_; }
  void ApplyTo(void* copy) noexcept;

 private:
  struct State;

  TraceAll trace_;
  State* state_;
  Obstacle obstacle_;
};

}  // namespace mn::detail
