// Coroutines of four functions, in random order, that are all resumed in every frame.
#pragma once

#include <cstdint>
#include <movenext/movenext.hpp>

#include "harness.hpp"

namespace bench {

// A sum does not depend on the order of resuming, so every side has the same one.
inline std::uint64_t total = 0;

struct Routines {
  MN_GENERATOR static mn::Routine<> Walk(std::uint32_t position) {
    for (;; position += 3) {
      total += position;
      co_yield nullptr;
    }
  }

  MN_GENERATOR static mn::Routine<> Spin(std::uint32_t angle) {
    for (;; angle = (angle + 5) & 255) {
      total += angle;
      co_yield nullptr;
    }
  }

  MN_GENERATOR static mn::Routine<> Blink(std::uint32_t brightness) {
    for (;;) {
      total += brightness;
      co_yield nullptr;
      total += 1;
      co_yield nullptr;
    }
  }

  MN_GENERATOR static mn::Routine<> Wander(std::uint32_t bits) {
    for (;;) {
      total += NextRandom(bits);
      co_yield nullptr;
    }
  }
};

template <class Behaviours, class Start>
void Populate(int count, Start start) {
  const decltype(&Behaviours::Walk) functions[] = {&Behaviours::Walk, &Behaviours::Spin, &Behaviours::Blink,
                                                   &Behaviours::Wander};
  std::uint32_t bits = 1;
  for (int index = 0; index < count; index++) start(functions[NextRandom(bits) >> 14](index));
}

}  // namespace bench
