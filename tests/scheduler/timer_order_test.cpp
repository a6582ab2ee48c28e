// Crowds of timers that come due in one frame, which are sorted by buckets and not by comparing.
#include <doctest/doctest.h>

#include <algorithm>
#include <cstdint>
#include <movenext/movenext.hpp>
#include <numeric>
#include <utility>
#include <vector>

namespace {

MN_GENERATOR mn::Routine<> Wake(double seconds, int number, std::vector<int>* woken) {
  co_yield mn::WaitForSeconds(seconds);
  woken->push_back(number);
}

/// `count` lengths of `kinds` kinds, close together but for one in a hundred.
std::vector<double> RandomLengths(int count, std::uint32_t kinds) {
  std::vector<double> lengths;
  std::uint32_t bits = kinds;
  for (int number = 0; number < count; ++number) {
    bits = (bits * 1664525U) + 1013904223U;
    lengths.push_back((number % 100 == 99 ? 500 : 1) + ((bits >> 8U) % kinds / 1024.0));
  }
  return lengths;
}

}  // namespace

TEST_CASE("timers that are due together resume by deadline, then by start") {
  for (const int count : {9, 100, 10000}) {
    for (const std::uint32_t kinds : {1U, 3U, 50000U}) {
      const std::vector<double> lengths = RandomLengths(count, kinds);
      std::vector<int> expected(lengths.size());
      std::iota(expected.begin(), expected.end(), 0);
      std::vector<int> woken;
      mn::Scheduler scheduler;
      for (const int number : expected) scheduler.StartCoroutine(Wake(lengths[number], number, &woken));
      scheduler.SetMaximumDeltaTime(1000);
      scheduler.Tick(1000);
      std::sort(expected.begin(), expected.end(),
                [&](int a, int b) { return std::pair(lengths[a], a) < std::pair(lengths[b], b); });
      CHECK(woken == expected);
    }
  }
}
