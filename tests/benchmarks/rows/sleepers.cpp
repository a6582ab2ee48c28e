// Coroutines that sleep for 0.5 to 3.5 s in a loop. All times are exact in binary, so all sides wake alike.
#include <movenext/movenext.hpp>
#include <queue>

#include "baselines.hpp"
#include "harness.hpp"

namespace bench {
namespace {

constexpr int kSleepers = 100'000;
constexpr double kFrameSeconds = 1.0 / 64;
constexpr int kFramesInRepeat = 32;
constexpr int kFramesToSettle = 512;

std::uint64_t total = 0;

double NextNap(std::uint32_t& bits) { return (32 + NextRandom(bits) % 193) * kFrameSeconds; }

MN_GENERATOR mn::Routine<> Sleeper(std::uint32_t bits) {
  for (;;) {
    co_yield mn::WaitForSeconds(NextNap(bits));
    total += bits;
  }
}

template <class Memory>
class HeapScheduler {
 public:
  HeapScheduler() {
    for (std::uint32_t index = 0; index < kSleepers; index++) HeapSleeper(*this, index).handle.resume();
  }
  HeapScheduler(const HeapScheduler&) = delete;
  HeapScheduler& operator=(const HeapScheduler&) = delete;
  ~HeapScheduler() {
    for (; !timers_.empty(); timers_.pop()) timers_.top().handle.destroy();
  }

  void Tick(double seconds) {
    time_ += seconds;
    while (timers_.top().due <= time_) {
      const std::coroutine_handle<> handle = timers_.top().handle;
      timers_.pop();
      handle.resume();
    }
  }

 private:
  struct Timer {
    double due;
    std::coroutine_handle<> handle;
    bool operator<(const Timer& other) const { return due > other.due; }
  };

  struct Sleep : std::suspend_always {
    HeapScheduler& scheduler;
    double seconds;
    void await_suspend(std::coroutine_handle<> handle) const {
      scheduler.timers_.push({scheduler.time_ + seconds, handle});
    }
  };

  static Task<Memory> HeapSleeper(HeapScheduler& scheduler, std::uint32_t bits) {
    for (;;) {
      co_await Sleep{{}, scheduler, NextNap(bits)};
      total += bits;
    }
  }

  double time_ = 0;
  std::priority_queue<Timer> timers_;
};

template <class Scheduler>
TimedSide SettledSide(const char* name, Scheduler& scheduler) {
  for (int frame = 0; frame < kFramesToSettle; frame++) scheduler.Tick(kFrameSeconds);
  return {name, [&scheduler] {
            total = 0;
            for (int frame = 0; frame < kFramesInRepeat; frame++) scheduler.Tick(kFrameSeconds);
            return total;
          }};
}

}  // namespace

void MeasureRows() {
  mn::Scheduler scheduler;
  for (std::uint32_t index = 0; index < kSleepers; index++) scheduler.StartCoroutine(Sleeper(index));
  HeapScheduler<OnHeap> onHeap;
  HeapScheduler<Pooled> pooled;
  Time({"sleepers", "A frame of 100,000 sleeping 0.5 to 3.5 s in a loop", "ns", {1.5}}, kFramesInRepeat,
       {SettledSide("movenext", scheduler), SettledSide("C++20, binary heap", onHeap),
        SettledSide("C++20, binary heap, pooled", pooled)});
}

}  // namespace bench
