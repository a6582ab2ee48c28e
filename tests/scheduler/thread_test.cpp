// Run under ThreadSanitizer.
#include <doctest/doctest.h>

#include <array>
#include <atomic>
#include <future>
#include <movenext/movenext.hpp>
#include <string>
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

MN_GENERATOR mn::Routine<> Collect(mn::Completion<std::string> job, int* total) {
  const std::string text = co_await job;
  *total += static_cast<int>(text.size());
}

}  // namespace

TEST_CASE("threads race to complete what several schedulers wait on, stop waiting on and roll back") {
  constexpr int kJobs = 400;
  const std::vector<mn::Completion<std::string>> jobs(kJobs);
  std::atomic<int> wins{0};
  const auto complete = [&] {
    for (const auto& job : jobs) {
      wins += job.Complete(std::string(20, 'x')) ? 1 : 0;
      std::this_thread::yield();
    }
  };
  const auto collect = [&] {
    int total = 0;
    mn::Scheduler scheduler;
    for (const auto& job : jobs) scheduler.StartCoroutine(Collect(job, &total));
    const int before = total;
    const mn::Snapshot waiting = scheduler.TakeSnapshot();
    for (const auto& job : jobs) scheduler.StartCoroutine(Collect(job, &total)).Stop();
    scheduler.Tick(1);
    scheduler.Restore(waiting);
    total = before;
    while (scheduler.Count() != 0) scheduler.Tick(1);
    return total;
  };
  std::array<std::future<int>, 2> totals{std::async(std::launch::async, collect),
                                         std::async(std::launch::async, collect)};
  std::thread rival(complete);
  complete();
  rival.join();
  CHECK(wins == kJobs);
  for (std::future<int>& total : totals) CHECK(total.get() == 20 * kJobs);
}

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
