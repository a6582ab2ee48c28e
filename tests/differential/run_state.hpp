// One run of one function: what runs.cpp plans, and the logging objects and drivers follow.
#pragma once

#include <cstdint>

namespace differential {

inline constexpr int kNever = -1;

struct Random {
  std::uint32_t bits;

  int Below(int count) {
    bits = bits * 1664525U + 1013904223U;
    return static_cast<int>((bits >> 16) % static_cast<std::uint32_t>(count));
  }
};

struct RunState {
  Random path{0};
  int abandonAt = kNever;
  int throwAt = kNever;
  bool relays = false;     ///< At each suspension a copy takes the generator's place.
  bool isCopying = false;  ///< Native mode makes no copies, so meanwhile nothing is logged.

  int suspensions = 0;
  int throwPoints = 0;
  int repeats = 0;
  int serials = 0;
  int liveObjects = 0;
};

inline RunState run;

/// Ends the program, for a fault that needs no other log to be seen.
[[noreturn]] void Fail(const char* reason);

}  // namespace differential
