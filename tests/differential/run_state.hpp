// One run of one function: what runs.cpp plans, and the logging objects and drivers follow.
#pragma once

#include <cstdint>
#include <movenext/movenext.hpp>

namespace differential {

inline constexpr int kNever = -1;

struct Random {
  std::uint32_t bits;

  int Below(int count) {
    bits = bits * 1664525U + 1013904223U;
    return static_cast<int>((bits >> 16) % static_cast<std::uint32_t>(count));
  }
};

// Abandoning at each suspension costs the square of their number.
inline constexpr int kMostSuspensions = 24;

/// What is done to the generator. Suspensions and points that may throw are each counted from 0.
struct Plan {
  int abandonAt = kNever;
  bool disposes = false;  ///< It is abandoned by Dispose() or Stop(), and not by its destructor.
  int throwAt = kNever;
  int stopAt = kNever;  ///< At this point that may throw, a routine is stopped while it runs.
  bool relays = false;  ///< At each suspension a copy takes the generator's place.
};

struct RunState {
  Random path{0};
  Plan plan{};
  bool isCopying = false;  ///< Native mode makes no copies, so meanwhile nothing is logged.
  mn::Scheduler* scheduler = nullptr;

  bool isRoutine = false;
  int throwPointsBefore[kMostSuspensions + 1] = {};  ///< For each suspension.
  int tally = 0;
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
