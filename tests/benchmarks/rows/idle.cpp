#include <movenext/movenext.hpp>

#include "harness.hpp"

namespace bench {
namespace {

constexpr int kFrames = 1'000;

std::uint64_t woken = 0;

MN_GENERATOR mn::Routine<> Sleep(double seconds) {
  co_yield mn::WaitForSeconds(seconds);
  woken++;
}

std::uint64_t RunFrames(mn::Scheduler& scheduler) {
  woken = 0;
  for (int frame = 0; frame < kFrames; frame++) scheduler.Tick(1.0 / 64);
  return static_cast<std::uint64_t>(scheduler.Time().frameCount) + woken;
}

}  // namespace

void MeasureRows() {
  mn::Scheduler full;
  mn::Scheduler empty;
  for (int index = 0; index < 1'000'000; index++) full.StartCoroutine(Sleep(1e8 + index));
  Time(
      {"idle", "A frame with 1,000,000 asleep and none due", "ns", {0.5}}, kFrames,
      {{"movenext", [&] { return RunFrames(full); }}, {"empty scheduler", [&] { return RunFrames(empty); }}});
}

}  // namespace bench
