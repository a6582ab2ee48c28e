// Once a branch of WhenAny is over no other runs, and branches keep their order however their tree grows.
#include <algorithm>
#include <memory>
#include <random>
#include <vector>

#include "world.hpp"

namespace {

MN_GENERATOR mn::Routine<> Guard(const char* name) {
  const Local local{name};
  co_await Loop(name);
}

template <class Wait>
MN_GENERATOR mn::Routine<> Repeat(Wait wait, const char* name) {
  for (;;) {
    co_yield wait;
    Log(name);
  }
}

template <class... Waits>
MN_GENERATOR mn::Routine<> Race(Waits... waits) {
  try {
    const std::size_t winner = co_await mn::WhenAny(waits...);
    Log("won " + std::to_string(winner));
  } catch (const std::exception& error) {
    Log(std::string("caught ") + error.what());
  }
}

/// A wait that uses the signal in place.
auto On(mn::Signal& signal) { return mn::WhenAll(signal); }

struct Polled {
  bool KeepWaiting() const {
    Log("polled");
    return true;
  }
};

using Path = std::vector<unsigned>;

/// Waits a while and then splits, or stays a leaf that notes its path in every frame.
template <class Wait>
MN_GENERATOR mn::Routine<> Grow(Wait wait, Path path, std::minstd_rand& random, std::vector<Path>& visits) {
  for (unsigned left = random() % 3; left > 0; left--) co_yield wait;
  const bool isSpine = std::count(path.begin(), path.end(), 1U) + 2 > static_cast<long>(path.size());
  if (path.size() < (isSpine ? 30U : 4U) || (path.size() < 30 && random() % 4 == 0)) {
    std::vector<mn::Routine<>> branches;
    for (unsigned index = 0; index < 3; index++) {
      Path longer = path;
      longer.push_back(index);
      branches.push_back(Grow(wait, longer, random, visits));
    }
    co_await mn::WhenAll(branches);
  }
  for (;;) {
    co_yield wait;
    visits.push_back(path);
  }
}

template <class Wait, class Action>
void CheckLeftToRight(Wait wait, Action beforeFrame) {
  mn::Scheduler scheduler;
  std::minstd_rand random;
  std::vector<Path> visits;
  const mn::ScopedCoroutine tree = scheduler.StartCoroutine(Grow(wait, {}, random, visits));
  for (int frame = 0; frame < 70; frame++) {
    visits.clear();
    beforeFrame();
    scheduler.Tick(0.25);
    REQUIRE(std::is_sorted(visits.begin(), visits.end()));
  }
  const auto isShallower = [](const Path& a, const Path& b) { return a.size() < b.size(); };
  CHECK(std::max_element(visits.begin(), visits.end(), isShallower)->size() == 30);
}

}  // namespace

TEST_CASE_FIXTURE(World, "no loser runs once a signal has fired, and they are stopped at the winner's turn") {
  mn::Signal signal;
  scene.StartCoroutine(Race(Guard("guard"), Polled(), Repeat(mn::WaitForFixedUpdate(), "fixed"), On(signal)));
  scene.StartCoroutine(Loop("other"));
  signal.Fire();
  CHECK(Play(1) == "0:polled 1:other 1:~guard 1:won 3");
}

TEST_CASE_FIXTURE(World, "no loser runs once a time is up") {
  SUBCASE("seconds") { scene.StartCoroutine(Race(Guard("guard"), mn::WaitForSeconds(0.5))); }
  SUBCASE("realtime") { scene.StartCoroutine(Race(Guard("guard"), mn::WaitForSecondsRealtime(0.5))); }
  SUBCASE("frames") { scene.StartCoroutine(Race(Guard("guard"), mn::WaitForFrames(2))); }
  SUBCASE("in a WithTimeout") {
    scene.StartCoroutine(Race(Guard("guard"), mn::WithTimeout(OnStop([] {}), 0.5)));
  }
  SUBCASE("in a group that needs all") {
    scene.StartCoroutine(Race(Guard("guard"), mn::WhenAll(nullptr, mn::WhenAny(mn::WaitForSeconds(0.5)))));
  }
  CHECK(Play(3) == "1:guard 2:~guard 2:won 1");
}

TEST_CASE_FIXTURE(World, "no loser runs in the pass that ends a fixed or an end-of-frame wait") {
  scene.StartCoroutine(Race(Repeat(mn::WaitForFixedUpdate(), "never"), mn::WaitForFixedUpdate()));
  scene.StartCoroutine(Race(Repeat(mn::WaitForEndOfFrame(), "never"), mn::WaitForEndOfFrame()));
  CHECK(Play(1) == "1:won 1 1:won 1");
}

TEST_CASE_FIXTURE(World, "no loser runs once a coroutine has ended") {
  const auto work = scene.StartCoroutine(Work("work", 2));
  scene.StartCoroutine(Race(Guard("guard"), Await(work, "never"), work));
  SUBCASE("it finishes") { CHECK(Play(2) == "1:guard 2:work 2:~work 2:~guard 2:won 2"); }
  SUBCASE("it is stopped") {
    work.Stop();
    CHECK(Play(1) == "0:~work 1:~guard 1:won 2");
  }
}

TEST_CASE_FIXTURE(World, "the first branch to be over wins, and of two at once the one whose turn is first") {
  mn::Signal signal;
  scene.StartCoroutine(Race(nullptr, On(signal)));
  scene.StartCoroutine(Race(mn::WaitForSeconds(0.25), nullptr, nullptr));
  scene.StartCoroutine(Race(mn::WaitForSeconds(0.2), mn::WaitForSeconds(0.1), mn::WaitForSeconds(0.1)));
  signal.Fire();
  CHECK(Play(1) == "1:won 1 1:won 1 1:won 1");
}

TEST_CASE_FIXTURE(World, "a routine that waits on the signal has not won by that") {
  mn::Signal signal;
  scene.StartCoroutine(Race(Guard("guard"), Yield<mn::Signal&>(signal, "heard")));
  signal.Fire();
  CHECK(Play(1) == "1:guard 1:heard 1:~guard 1:won 1");
}

TEST_CASE_FIXTURE(World, "a loser that is running goes on to its next wait, and what it throws is not lost") {
  mn::Signal signal;
  const auto fire = [&] { signal.Fire(); };
  SUBCASE("it waits") {
    scene.StartCoroutine(Race(Act(nullptr, fire), On(signal), Guard("guard")));
    CHECK(Play(2) == "1:acted 1:~guard 1:won 1");
  }
  SUBCASE("it returns to its parent") {
    scene.StartCoroutine(Race(Await(After(nullptr, fire), "never"), On(signal)));
    CHECK(Play(2) == "1:won 1");
  }
  SUBCASE("the group is still beginning") {
    scene.StartCoroutine(
        Race(On(signal), mn::WhenAll(Act(mn::WaitForFrames(0), fire), Say("never")), Say("never")));
    CHECK(Play(1) == "0:acted 1:won 0");
  }
  SUBCASE("it is a condition") {
    scene.StartCoroutine(Race(On(signal), mn::WaitWhile([&] { return fire(), Log("polled"), true; })));
    CHECK(Play(2) == "0:polled 1:won 0");
  }
  SUBCASE("it throws") {
    const auto fail = [&] {
      fire();
      throw std::runtime_error("late");
    };
    scene.StartCoroutine(Race(On(signal), Guard("a"), Await(After(mn::WaitForFrames(0), fail), "never")));
    scene.StartCoroutine(Race(On(signal), Await(After(nullptr, fail), "never"), Guard("b")));
    CHECK(Play(2) == "0:~a 0:caught late 1:~b 1:caught late");
  }
}

TEST_CASE_FIXTURE(World, "a race that is decided during a pause stays decided, and a paused time is not up") {
  mn::Signal signal;
  const auto race = scene.StartCoroutine(Race(Guard("guard"), mn::WaitForFixedUpdate(), nullptr, On(signal)));
  race.Pause();
  CHECK(Play(2).empty());
  signal.Fire();
  race.Resume();
  CHECK(Play(1) == "3:~guard 3:won 3");
}

TEST_CASE("the branches of a tree that grows at random resume left to right in every pass") {
  CheckLeftToRight(nullptr, [] {});
  CheckLeftToRight(mn::WaitForSeconds(0.25), [] {});
  mn::Signal signal;
  CheckLeftToRight(On(signal), [&] { signal.Fire(); });
}
