// What malloc hands out while coroutines, whose frames already exist, are started and run for a while.
#include <malloc.h>

#include <movenext/movenext.hpp>

#include "harness.hpp"

namespace bench {
namespace {

constexpr int kCount = 100'000;
constexpr double kBudget = 64;

MN_GENERATOR mn::Routine<> EveryFrame() {
  for (;;) co_yield nullptr;
}

MN_GENERATOR mn::Routine<> EverySecond() {
  for (;;) co_yield mn::WaitForSeconds(1);
}

MN_GENERATOR mn::Routine<> AtRandom() {
  static std::uint32_t bits = 1;
  for (;;) co_yield mn::WaitForSeconds(0.5 + (NextRandom(bits) / 65536.0 * 3));
}

double BytesInUse() {
  const struct mallinfo2 info = mallinfo2();
  return static_cast<double>(info.uordblks + info.hblkhd);
}

double BytesForEach(mn::Routine<> (*make)()) {
  std::vector<mn::Routine<>> routines(kCount);
  for (mn::Routine<>& routine : routines) routine = make();
  mn::Scheduler scheduler;
  const double before = BytesInUse();
  for (mn::Routine<>& routine : routines) scheduler.StartCoroutine(std::move(routine));
  for (int frame = 0; frame < 256; frame++) scheduler.Tick(1.0 / 64);
  return (BytesInUse() - before) / kCount;
}

}  // namespace

void MeasureRows() {
  Report({"memory_awake", "Scheduler memory for each coroutine on a frame wait", "bytes", {1}},
         {{"movenext", BytesForEach(&EveryFrame)}, {"budget", kBudget}});
  Report({"memory_asleep", "Scheduler memory for each coroutine asleep 0.5 to 3.5 s", "bytes", {1}},
         {{"movenext", BytesForEach(&AtRandom)}, {"budget", kBudget}});
  Report({"memory_due_at_once", "Scheduler memory for each timer, all due in one frame", "bytes", {1}},
         {{"movenext", BytesForEach(&EverySecond)}, {"budget", kBudget}});
}

}  // namespace bench
