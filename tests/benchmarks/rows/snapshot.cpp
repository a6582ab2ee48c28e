// Saving and restoring a crowd with plain locals, in a ring of snapshots as rollback netcode keeps.
#include <array>
#include <cstdlib>
#include <cstring>
#include <movenext/movenext.hpp>

#include "harness.hpp"
#include "mixed_crowd.hpp"

namespace bench {
namespace {

constexpr int kCount = 10'000;
constexpr std::size_t kRingLength = 8;
// A task's row, its turn in the frame pass, and its frame.
constexpr std::size_t kBytesEach = 40 + 16 + 16;

std::uint64_t TotalOfFrame(mn::Scheduler& scheduler) {
  total = 0;
  scheduler.Tick(1.0 / 64);
  return total;
}

/// Does `step` once for each place in the ring.
template <class Step>
TimedSide SideOf(const char* name, Step step) {
  return {name, [step] {
            for (std::size_t place = 0; place < kRingLength; place++) step(place);
            return std::uint64_t{0};
          }};
}

void MeasureRing(mn::ResumeOrder order, const std::string& suffix, const std::string& spelled,
                 Target target) {
  mn::Scheduler scheduler;
  scheduler.SetResumeOrder(order);
  Populate<Routines>(kCount, [&](mn::Routine<> routine) { scheduler.StartCoroutine(std::move(routine)); });
  std::array<mn::Snapshot, kRingLength> ring;
  std::vector<char> live(kCount * kBytesEach);
  std::vector<std::vector<char>> saved(kRingLength, live);

  const TimedSide twoFrames = SideOf("two frames", [&](std::size_t /*place*/) {
    TotalOfFrame(scheduler);
    TotalOfFrame(scheduler);
  });
  const auto copy = [](std::vector<char>& to, const std::vector<char>& from) {
    std::memcpy(Opaque(to.data()), from.data(), from.size());
  };
  constexpr double kOperations = static_cast<double>(kCount) * kRingLength;
  Time({"snapshot" + suffix, "Take a snapshot of 10,000 mixed coroutines, " + spelled, "ns", target},
       kOperations,
       {SideOf("movenext", [&](std::size_t place) { scheduler.TakeSnapshot(ring[place]); }), twoFrames,
        SideOf("memcpy", [&](std::size_t place) { copy(saved[place], live); })});
  Time({"restore" + suffix, "Restore a snapshot of 10,000 mixed coroutines, " + spelled, "ns", target},
       kOperations,
       {SideOf("movenext", [&](std::size_t place) { scheduler.Restore(ring[place]); }), twoFrames,
        SideOf("memcpy", [&](std::size_t place) { copy(live, saved[place]); })});

  // The sides above compute nothing to compare.
  scheduler.TakeSnapshot(ring[0]);
  const std::uint64_t first = TotalOfFrame(scheduler);
  scheduler.Restore(ring[0]);
  if (TotalOfFrame(scheduler) != first) std::abort();
}

}  // namespace

void MeasureRows() {
  MeasureRing(mn::ResumeOrder::ByStart, "", "ByStart", {1});
  MeasureRing(mn::ResumeOrder::ByFunction, "_by_function", "ByFunction", {});
}

}  // namespace bench
