// Coroutines of four functions, in random order, that are all resumed in every frame.
// also at -O0
#include <algorithm>
#include <movenext/movenext.hpp>

#include "baselines.hpp"
#include "harness.hpp"
#include "mixed_crowd.hpp"

namespace bench {
namespace {

template <class Memory>
struct Tasks {
  static Task<Memory> Walk(std::uint32_t position) {
    for (;; position += 3) {
      total += position;
      co_await std::suspend_always();
    }
  }

  static Task<Memory> Spin(std::uint32_t angle) {
    for (;; angle = (angle + 5) & 255) {
      total += angle;
      co_await std::suspend_always();
    }
  }

  static Task<Memory> Blink(std::uint32_t brightness) {
    for (;;) {
      total += brightness;
      co_await std::suspend_always();
      total += 1;
      co_await std::suspend_always();
    }
  }

  static Task<Memory> Wander(std::uint32_t bits) {
    for (;;) {
      total += NextRandom(bits);
      co_await std::suspend_always();
    }
  }
};

class ScheduledCrowd {
 public:
  ScheduledCrowd(int count, mn::ResumeOrder order) {
    scheduler_.SetResumeOrder(order);
    Populate<Routines>(count, [&](mn::Routine<> routine) { scheduler_.StartCoroutine(std::move(routine)); });
  }

  void Tick() { scheduler_.Tick(1.0 / 64); }

 private:
  mn::Scheduler scheduler_;
};

template <class Memory>
class BareCrowd {
 public:
  explicit BareCrowd(int count) {
    Populate<Tasks<Memory>>(count, [&](Task<Memory> task) { handles_.push_back(task.handle); });
    Tick();
  }
  BareCrowd(const BareCrowd&) = delete;
  BareCrowd& operator=(const BareCrowd&) = delete;
  // Backwards, so that a pool hands the frames out again in the order of their addresses.
  ~BareCrowd() {
    std::for_each(handles_.rbegin(), handles_.rend(), [](auto handle) { handle.destroy(); });
  }

  void Tick() {
    for (const auto handle : handles_) handle.resume();
  }

 private:
  std::vector<std::coroutine_handle<>> handles_;
};

template <class Crowd>
TimedSide SideOf(const char* name, Crowd& crowd, int frames) {
  return {name, [&crowd, frames] {
            total = 0;
            for (int frame = 0; frame < frames; frame++) crowd.Tick();
            return total;
          }};
}

void MeasureCrowd(int count, const std::string& spelled, mn::ResumeOrder order, Target target) {
  const int frames = std::max(2, 400'000 / count);
  ScheduledCrowd scheduled(count, order);
  BareCrowd<OnHeap> onHeap(count);
  BareCrowd<Pooled> pooled(count);
  const bool isByStart = order == mn::ResumeOrder::ByStart;
  Time({(isByStart ? "by_start_" : "by_function_") + std::to_string(count),
        "Resume " + spelled + " mixed coroutines, " + (isByStart ? "ByStart" : "ByFunction"), "ns", target},
       static_cast<double>(count) * frames,
       {SideOf("movenext", scheduled, frames), SideOf("C++20", onHeap, frames),
        SideOf("C++20, pooled", pooled, frames)});
}

}  // namespace

void MeasureRows() {
  const std::pair<int, const char*> sizes[] = {
      {1'000, "1,000"}, {10'000, "10,000"}, {100'000, "100,000"}, {1'000'000, "1,000,000"}};
  for (const auto& [count, spelled] : sizes) {
    const bool hasTarget = count >= 100'000;
    MeasureCrowd(count, spelled, mn::ResumeOrder::ByStart, {hasTarget ? 1.0 : 0});
    MeasureCrowd(count, spelled, mn::ResumeOrder::ByFunction, {hasTarget ? 4.0 : 0});
  }
}

}  // namespace bench
