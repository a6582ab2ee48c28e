// usage: PROGRAM REPEATS. Prints one line of JSON for each row.
#include "harness.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <limits>

namespace bench {
namespace {

// A quick row repeats more often, or one busy spell of the machine would cover all of it.
constexpr double kLeastNanosecondsForRepeat = 1e7;

int repeats = 1;

double ThreadNanoseconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) * 1e9 + static_cast<double>(now.tv_nsec);
}

void Print(const Row& row, const std::vector<Figure>& figures, std::uint64_t firstResult) {
#if defined(__clang__)
  const double target = row.target.clang;
#else
  const double target = row.target.gcc;
#endif
  std::printf(R"({"name": "%s", "title": "%s", "unit": "%s", "target": %g, "result": %s, "figures": {)",
              row.name.c_str(), row.title.c_str(), row.unit.c_str(), target,
              std::to_string(firstResult).c_str());
  for (const Figure& figure : figures) {
    std::printf(R"(%s"%s": %g)", &figure == figures.data() ? "" : ", ", figure.side.c_str(), figure.value);
  }
  std::puts("}}");
}

}  // namespace

void Report(const Row& row, const std::vector<Figure>& figures) { Print(row, figures, 0); }

void Time(const Row& row, double operations, const std::vector<TimedSide>& sides) {
  std::vector<Figure> best;
  best.reserve(sides.size());
  for (const TimedSide& side : sides) best.push_back({side.name, std::numeric_limits<double>::infinity()});
  std::vector<std::uint64_t> results(sides.size());
  std::uint64_t firstResult = 0;
  const double earliestEnd = ThreadNanoseconds() + (repeats * kLeastNanosecondsForRepeat);
  for (int repeat = 0; repeat < repeats || ThreadNanoseconds() < earliestEnd; repeat++) {
    for (std::size_t turn = 0; turn < sides.size(); turn++) {
      // The order turns round, so that no side always inherits the same cache.
      const std::size_t index = repeat % 2 == 0 ? turn : sides.size() - 1 - turn;
      if (sides[index].prepare) sides[index].prepare();
      const double start = ThreadNanoseconds();
      results[index] = sides[index].run();
      best[index].value = std::min(best[index].value, (ThreadNanoseconds() - start) / operations);
    }
    if (repeat == 0) firstResult = results[0];
    for (std::size_t index = 1; index < sides.size(); index++) {
      if (results[index] == results[0]) continue;
      std::fprintf(stderr, "%s: '%s' and '%s' give different results in repeat %d\n", row.name.c_str(),
                   sides[0].name.c_str(), sides[index].name.c_str(), repeat);
      std::exit(1);
    }
  }
  Print(row, best, firstResult);
}

}  // namespace bench

int main(int count, char** words) {
  if (count > 1) bench::repeats = std::max(1, std::atoi(words[1]));
  bench::MeasureRows();
}
