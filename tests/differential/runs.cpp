// The main() of a batch: runs each function, from the slot that is named on, in every way.
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <set>

#include "run_state.hpp"
#include "support.hpp"

namespace differential {
namespace {

constexpr int kPaths = 3;
constexpr int kThrowsOnEachPath = 8;
constexpr unsigned kSecondsForEachFunction = 10;

using Start = void (*)(const Traced& lent);

std::map<int, Start>& Functions() {
  static std::map<int, Start> functions;
  return functions;
}

RunState RunOnce(Start start, int path, const Plan& plan) {
  std::printf("== path %d, %s at %d, throw at %d, stop at %d%s\n", path,
              plan.disposes ? "dispose" : "destroy", plan.abandonAt, plan.throwAt, plan.stopAt,
              plan.relays ? ", copied" : "");
  run = RunState{Random{static_cast<std::uint32_t>(path) * 2654435761U}};
  {
    const Traced lent(4);
    // Nothing would catch an exception from that constructor.
    run.throwPoints = 0;
    run.plan = plan;
    start(lent);
  }
  if (run.liveObjects != 0) Fail("constructions and destructions do not balance");
  return run;
}

/// The last point that may throw before each suspension, and the first after it.
std::set<int> PointsRoundSuspensions(const RunState& whole) {
  std::set<int> points;
  for (int step = 0; step < std::min(whole.suspensions, kMostSuspensions + 1); step++) {
    const int next = whole.throwPointsBefore[step];
    if (next > 0) points.insert(next - 1);
    if (next < whole.throwPoints) points.insert(next);
  }
  return points;
}

void RunEveryWay(Start start) {
  for (int path = 0; path < kPaths; path++) {
    const RunState whole = RunOnce(start, path, {});
    for (int step = 0; step < whole.suspensions; step++) {
      for (const bool disposes : {false, true}) RunOnce(start, path, {step, disposes});
    }
    for (const int point : PointsRoundSuspensions(whole)) {
      RunOnce(start, path, {kNever, false, point});
      if (whole.isRoutine) RunOnce(start, path, {kNever, false, kNever, point});
    }

    Random random = whole.path;
    RunOnce(start, path, {kNever, false, kNever, kNever, true});
    RunOnce(start, path,
            {random.Below(whole.suspensions), random.Below(2) == 0, random.Below(whole.throwPoints + 1),
             kNever, true});
    for (int attempt = 0; attempt < std::min(whole.throwPoints, kThrowsOnEachPath); attempt++) {
      const int point = whole.throwPoints <= kThrowsOnEachPath ? attempt : random.Below(whole.throwPoints);
      const int step = attempt % 4 == 3 ? 1 + random.Below(whole.suspensions) : kNever;
      RunOnce(start, path, {step, random.Below(2) == 0, point});
    }
  }
}

}  // namespace

bool Register(Start start, int slot) { return Functions().emplace(slot, start).second; }

void Fail(const char* reason) {
  std::fflush(stdout);
  std::fprintf(stderr, "%s\n", reason);
  std::_Exit(1);
}

}  // namespace differential

/// A sanitizer calls this before it ends the program, and the log then shows how far the run came.
extern "C" void __sanitizer_report_error_summary(const char* summary) { differential::Fail(summary); }

#if defined(__cpp_impl_coroutine)
/// Clang 19 leaks the exception's memory if a coroutine is destroyed at a suspension in the operand of a
/// throw.
extern "C" int __lsan_is_turned_off() { return 1; }
#endif

int main(int count, char** words) {
  const int firstSlot = count > 1 ? std::atoi(words[1]) : 0;
  for (const auto& [slot, start] : differential::Functions()) {
    if (slot < firstSlot) continue;
    std::printf("#begin %d\n", slot);
    std::fflush(stdout);
    alarm(differential::kSecondsForEachFunction);
    differential::RunEveryWay(start);
    std::puts("#end");
  }
  differential::CheckCopyCounts();
  std::fflush(stdout);
}
