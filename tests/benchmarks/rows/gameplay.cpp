// Owners in a tree, an event with many waiters, and tweens.
#include <functional>
#include <movenext/movenext.hpp>
#include <vector>

#include "harness.hpp"

namespace bench {
namespace {

constexpr int kCrowd = 100'000;
constexpr double kFrameSeconds = 1.0 / 64;

std::uint64_t total = 0;

MN_GENERATOR mn::Routine<> Sleep(double seconds) {
  co_yield mn::WaitForSeconds(seconds);
  total++;
}

/// Each owner has a sleeper, and ten children.
struct Tree {
  explicit Tree(int size) {
    std::vector<mn::OwnerId> ids;
    for (int index = 0; index < size; index++) {
      ids.push_back(scheduler.CreateOwner());
      if (index != 0) scheduler[ids.back()].SetParent(ids[(index - 1) / 10]);
      scheduler[ids.back()].StartCoroutine(Sleep(1e8 + index));
    }
    root = ids.front();
  }

  mn::Scheduler scheduler;
  mn::OwnerId root;
};

template <class Change>
void MeasureTree(const Row& row, Change change) {
  constexpr int kFrames = 1'000;
  Tree large(kCrowd);
  Tree small(1);
  const auto frames = [&](Tree& tree) {
    for (int frame = 0; frame < kFrames; frame++) {
      change(tree.scheduler[tree.root], frame);
      tree.scheduler.Tick(kFrameSeconds);
    }
    return static_cast<std::uint64_t>(tree.scheduler[tree.root].Time().time);
  };
  Time(row, kFrames,
       {{"movenext", [&] { return frames(large); }}, {"one owner", [&] { return frames(small); }}});
}

MN_GENERATOR mn::Routine<> Receive(mn::Event<int>& event, unsigned weight) {
  for (;;) total += std::uint64_t{weight} * co_await event;
}

MN_GENERATOR mn::Routine<> Poll(const std::uint64_t& fired, unsigned weight) {
  for (std::uint64_t seen = 0;; seen++) {
    co_await mn::WaitUntil([&] { return fired != seen; });
    total += std::uint64_t{weight} * 3;
  }
}

void MeasureEvent() {
  mn::Event<int> event;
  std::uint64_t fired = 0;
  mn::Scheduler receiving;
  mn::Scheduler polling;
  for (unsigned index = 0; index < kCrowd; index++) {
    receiving.StartCoroutine(Receive(event, index));
    polling.StartCoroutine(Poll(fired, index));
  }
  // It fires in one frame of ten.
  const auto frames = [](mn::Scheduler& scheduler) {
    total = 0;
    for (int frame = 0; frame < 10; frame++) scheduler.Tick(kFrameSeconds);
    return total;
  };
  Time({"event", "Reach 100,000 waiters with an event, once in ten frames", "ns"}, kCrowd,
       {{"movenext", [&] { return event.Fire(3), frames(receiving); }},
        {"WaitUntil", [&] { return ++fired, frames(polling); }}});
}

constexpr double kTweenSeconds = 1 << 20;

MN_GENERATOR mn::Routine<> Tweened(unsigned weight) {
  co_await mn::Tween(kTweenSeconds,
                     [weight](double t) { total += static_cast<std::uint64_t>(t * 0x1p26) * weight; });
}

/// As a tween library keeps them.
struct ListedTween {
  double elapsed;
  double seconds;
  double (*ease)(double);
  std::function<void(double)> apply;
};

void MeasureTweens() {
  mn::Scheduler scheduler;
  std::vector<ListedTween> listed;
  for (unsigned index = 0; index < kCrowd; index++) {
    scheduler.StartCoroutine(Tweened(index));
    listed.push_back({0, kTweenSeconds, Opaque(&mn::ease::Linear),
                      [index](double t) { total += static_cast<std::uint64_t>(t * 0x1p26) * index; }});
  }
  const auto ticked = [&] {
    total = 0;
    scheduler.Tick(kFrameSeconds);
    return total;
  };
  const auto looped = [&] {
    total = 0;
    for (ListedTween& tween : listed)
      tween.apply(tween.ease((tween.elapsed += kFrameSeconds) / tween.seconds));
    return total;
  };
  Time({"tweens", "Step 100,000 tweens", "ns"}, kCrowd,
       {{"movenext", ticked}, {"vector of std::function", looped}});
}

}  // namespace

void MeasureRows() {
  MeasureTree({"tree_scaled", "A frame that rescales the root of 100,000 sleeping owners", "ns", {0.5}},
              [](mn::OwnerRef root, int frame) { root.SetTimeScale(frame % 2 == 0 ? 0.5 : 0.25); });
  MeasureTree({"tree_paused", "A frame that keeps the root of 100,000 sleeping owners paused", "ns", {0.5}},
              [](mn::OwnerRef root, int /*frame*/) { root.PauseFor(0.1); });
  MeasureEvent();
  MeasureTweens();
}

}  // namespace bench
