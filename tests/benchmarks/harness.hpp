// A benchmark is one file in rows/ that defines bench::MeasureRows(). It is lowered and built as C++20.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace bench {

/// The least that the first baseline's figure, divided by ours, should be. Zero means no target.
struct Target {
  double gcc = 0;
  double clang = gcc;
};

struct Row {
  std::string name;
  std::string title;
  std::string unit;
  Target target{};
};

struct TimedSide {
  std::string name;
  /// One short repeat. Its result must equal that of the same repeat of every other side.
  std::function<std::uint64_t()> run;
  /// If there is one, it comes before each repeat, and is not timed.
  std::function<void()> prepare{};
};

struct Figure {
  std::string side;
  double value;
};

void MeasureRows();

// The first side is ours and the others are baselines.

/// Interleaves the sides, and reports each one's best thread CPU time in nanoseconds for each operation.
void Time(const Row& row, double operations, const std::vector<TimedSide>& sides);
void Report(const Row& row, const std::vector<Figure>& figures);

/// Hides a value from the optimiser: a count, so that no loop is folded, or a function, so that it is unseen.
template <class T>
[[gnu::always_inline]] inline T Opaque(T value) {
  asm volatile("" : "+r"(value));
  return value;
}

template <class Generator>
[[gnu::always_inline]] inline std::uint64_t SumOf(Generator&& generator) {
  std::uint64_t sum = 0;
  while (generator.MoveNext()) sum += Opaque(generator.Current());
  return sum;
}

[[gnu::always_inline]] inline std::uint32_t NextRandom(std::uint32_t& bits) {
  bits = bits * 1664525U + 1013904223U;
  return bits >> 16;
}

}  // namespace bench
