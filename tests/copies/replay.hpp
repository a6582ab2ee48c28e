// Copies a generator at each suspension, ends the original, and compares what the copy goes on to do.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <memory>
#include <movenext/movenext.hpp>
#include <vector>

using Numbers = std::vector<int>;

/// What a routine has to say.
inline Numbers said;

enum class Replay { Same, Refused, Different };

template <class Generator>
Numbers Rest(Generator& generator) {
  Numbers numbers;
  while (generator.MoveNext()) numbers.push_back(generator.Current());
  return numbers;
}

template <class Make, class Copy>
Replay ReplayCopies(Make make, Copy copy) {
  using Generator = decltype(make());
  Replay replay = Replay::Same;
  for (int steps = 0;; ++steps) {
    std::unique_ptr<Generator> original(new Generator(make()));
    for (int step = 0; step < steps; ++step) {
      if (!original->MoveNext()) return replay;
    }
    try {
      Generator clone = copy(*original);
      const Numbers expected = Rest(*original);
      original.reset();
      if (Rest(clone) != expected) return Replay::Different;
    } catch (const mn::NotCopyable&) {
      replay = Replay::Refused;
    }
  }
}

inline Replay ReplayEnumerator(mn::Enumerator<int> (*make)()) {
  return ReplayCopies(make, [](const mn::Enumerator<int>& original) { return original.Clone(); });
}

template <class Machine>
Replay ReplayMachine(Machine (*make)()) {
  return ReplayCopies(make, [](const Machine& original) { return original; });
}

inline Replay ReplayRoutine(mn::Routine<> (*make)()) {
  Replay replay = Replay::Same;
  for (int ticks = 0;; ++ticks) {
    mn::Scheduler scheduler;
    const auto playOut = [&] {
      said.clear();
      while (scheduler.Count() != 0) scheduler.Tick(1);
      return said;
    };
    scheduler.StartCoroutine(make());
    for (int tick = 0; tick < ticks; ++tick) scheduler.Tick(1);
    if (scheduler.Count() == 0) return replay;
    try {
      const mn::Snapshot snapshot = scheduler.TakeSnapshot();
      const Numbers expected = playOut();
      for (int again = 0; again < 2; ++again) {
        scheduler.Restore(snapshot);
        if (playOut() != expected) return Replay::Different;
      }
    } catch (const mn::NotCopyable&) {
      replay = Replay::Refused;
    }
  }
}

/// Prints a word for each, from the one that the argument names, so that a run can go on after a crash.
template <std::size_t kCount>
int ReplayAll(Replay (*const (&replays)[kCount])(), const char* first) {
  for (std::size_t index = std::strtoul(first, nullptr, 10); index < kCount; ++index) {
    const Replay replay = replays[index]();
    std::puts(replay == Replay::Same ? "same" : replay == Replay::Refused ? "refused" : "different");
    std::fflush(stdout);
  }
  return 0;
}
