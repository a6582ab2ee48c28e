// Run under ThreadSanitizer.
#include <doctest/doctest.h>

#include <array>
#include <future>
#include <movenext/movenext.hpp>
#include <thread>
#include <vector>

namespace {

MN_GENERATOR mn::Routine<int> Count(int frames) {
  co_yield mn::WaitForFrames(frames);
  co_return frames;
}

int Seven() { return 7; }

MN_GENERATOR mn::Routine<> Play(int* total) {
  const int counted = co_await mn::StartCoroutine(Count(2), mn::Lock("turn", 1e9));
  co_await mn::WhenAny(Count(3), mn::WaitForSeconds(0.01));
  *total += counted;
}

MN_GENERATOR mn::Routine<> Load(int* total) {
  const int loaded = co_await std::async(std::launch::async, Seven);
  *total += loaded;
}

}  // namespace

TEST_CASE("schedulers on separate threads share no unguarded state") {
  constexpr int kRoutines = 1500;
  std::array<int, 4> totals = {};
  std::vector<std::thread> threads;
  for (int& total : totals) {
    // Made here and destroyed there, so that blocks cross threads too.
    std::vector<mn::Routine<>> routines;
    routines.push_back(Load(&total));
    for (int i = 0; i < kRoutines; ++i) routines.push_back(Play(&total));
    threads.emplace_back([routines = std::move(routines)]() mutable {
      mn::Scheduler scheduler;
      for (auto& routine : routines) scheduler.StartCoroutine(std::move(routine));
      while (scheduler.Count() != 0) scheduler.Tick(0.02);
    });
  }
  for (auto& thread : threads) thread.join();
  for (const int total : totals) CHECK(total == (2 * kRoutines) + 7);
}
