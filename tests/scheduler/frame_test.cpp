// The calls of a frame, the clocks, and the order of the passes.
#include <algorithm>
#include <limits>
#include <random>
#include <vector>

#include "world.hpp"

namespace {

MN_GENERATOR mn::Routine<> Sleep(double seconds) { co_yield mn::WaitForSeconds(seconds); }

int FramesUntilDone(mn::Scheduler& scheduler, const mn::Coroutine<>& coroutine, double dt) {
  int frames = 0;
  for (; !coroutine.IsDone() && frames < 200000; ++frames) scheduler.Tick(dt);
  return frames;
}

int FramesToSleep(mn::Scheduler& scheduler, double seconds, double dt) {
  return FramesUntilDone(scheduler, scheduler.StartCoroutine(Sleep(seconds)), dt);
}

MN_GENERATOR mn::Routine<> Beat(double period, int beats) {
  double next = mn::Time().time;
  for (int beat = 0; beat < beats; ++beat) {
    next += period;
    co_yield mn::WaitUntilTime(next);
  }
}

template <class Wait>
MN_GENERATOR mn::Routine<> Repeat(Wait wait, const char* name) {
  for (;;) {
    co_yield wait;
    Log(name);
  }
}

MN_GENERATOR mn::Routine<> Doze(std::vector<int>* woken, int id, unsigned seed) {
  for (;;) {
    seed = (seed * 1664525U) + 1013904223U;
    co_yield mn::WaitForFrames(1 + ((seed >> 16U) % 3));
    woken->push_back(id);
  }
}

MN_GENERATOR mn::Routine<> Nested(const char* name) { co_yield Loop(name); }

}  // namespace

TEST_CASE_FIXTURE(World, "each kind of wait resumes in its own call of the frame") {
  scene.SetFixedDeltaTime(0.25);
  scene.StartCoroutine(Yield(mn::WaitForEndOfFrame(), "end"));
  scene.StartCoroutine(Yield(UntilFrame{1}, "condition"));
  scene.StartCoroutine(Yield(mn::WaitForSeconds(0.25), "timer"));
  scene.StartCoroutine(Yield(nullptr, "frame"));
  scene.StartCoroutine(Yield(mn::WaitForFixedUpdate(), "fixed"));

  scene.BeginFrame(0.25);
  REQUIRE(scene.BeginFixedStep());
  CHECK(Play(0).empty());
  scene.EndFixedStep();
  CHECK(Play(0) == "1:fixed");
  CHECK_FALSE(scene.BeginFixedStep());
  scene.RunUpdate();
  CHECK(Play(0) == "1:frame 1:timer 1:condition");
  scene.EndFrame();
  CHECK(Play(0) == "1:end");
}

TEST_CASE_FIXTURE(World, "frame calls out of order or from a coroutine throw and change nothing") {
  CHECK_THROWS_AS(scene.RunUpdate(), mn::InvalidOperation);
  scene.BeginFrame(0.25);
  CHECK_THROWS_AS(scene.Tick(0.25), mn::InvalidOperation);
  CHECK_THROWS_AS(scene.EndFixedStep(), mn::InvalidOperation);
  REQUIRE(scene.BeginFixedStep());
  CHECK_THROWS_AS((void)scene.BeginFixedStep(), mn::InvalidOperation);
  CHECK_THROWS_AS(scene.RunUpdate(), mn::InvalidOperation);
  scene.EndFixedStep();
  CHECK_THROWS_AS(scene.EndFrame(), mn::InvalidOperation);
  scene.RunUpdate();
  scene.EndFrame();

  const auto meddler = scene.StartCoroutine(After(mn::WaitForFrames(0), [this] { scene.Tick(1); }));
  CHECK_THROWS_AS(meddler.Value(), mn::InvalidOperation);
  CHECK(Frame() == 1);
}

TEST_CASE("the clocks have Unity's defaults, and only the scaled ones are capped") {
  mn::Scheduler scheduler;
  const mn::Clock& clock = scheduler.Time();
  CHECK(clock.frameCount == 0);
  CHECK(scheduler.GetTimeScale() == 1);
  CHECK(scheduler.GetFixedDeltaTime() == 0.02);
  CHECK(scheduler.GetMaximumDeltaTime() == 1.0 / 3);
  CHECK(scheduler.GetFrameBudget() == std::numeric_limits<double>::infinity());
  CHECK(scheduler.GetResumeOrder() == mn::ResumeOrder::ByStart);

  scheduler.SetMaximumDeltaTime(0.5);
  scheduler.SetFixedDeltaTime(0.375);
  scheduler.SetTimeScale(2);
  scheduler.BeginFrame(3);
  scheduler.SetTimeScale(4);
  REQUIRE(scheduler.BeginFixedStep());
  CHECK(clock.deltaTime == 0.375);
  scheduler.EndFixedStep();
  CHECK(clock.deltaTime == 1);
  CHECK(clock.time == 1);
  CHECK(clock.unscaledDeltaTime == 3);
  CHECK(clock.unscaledTime == 3);
  CHECK(clock.fixedTime == 0.375);
  scheduler.RunUpdate();
  scheduler.EndFrame();

  scheduler.Tick(0.125);
  CHECK(clock.deltaTime == 0.5);
  CHECK_MESSAGE(clock.fixedTime == 1.5, "the skipped step stayed accrued");
}

TEST_CASE("bad numbers throw") {
  mn::Scheduler scheduler;
  const double nan = std::numeric_limits<double>::quiet_NaN();
  for (const double bad : {nan, -1.0}) {
    CHECK_THROWS_AS(scheduler.Tick(bad), mn::InvalidOperation);
    CHECK_THROWS_AS(scheduler.SetTimeScale(bad), mn::InvalidOperation);
    CHECK_THROWS_AS(scheduler.SetFixedDeltaTime(bad), mn::InvalidOperation);
    CHECK_THROWS_AS(scheduler.SetMaximumDeltaTime(bad), mn::InvalidOperation);
    CHECK_THROWS_AS(scheduler.SetFrameBudget(bad), mn::InvalidOperation);
    CHECK_THROWS_AS(mn::Lock("id", bad), mn::InvalidOperation);
  }
  CHECK_THROWS_AS(scheduler.Tick(std::numeric_limits<double>::infinity()), mn::InvalidOperation);
  CHECK_THROWS_AS(scheduler.SetFixedDeltaTime(0), mn::InvalidOperation);
  CHECK_THROWS_AS(static_cast<void>(mn::WaitForSeconds{nan}), mn::InvalidOperation);
  CHECK_THROWS_AS(static_cast<void>(mn::WaitUntilTime{nan}), mn::InvalidOperation);
  CHECK(scheduler.Time().frameCount == 0);
}

TEST_CASE("a wait of n * dt takes n frames, also after 1,000 hours") {
  mn::Scheduler scheduler;
  scheduler.SetMaximumDeltaTime(3600);
  scheduler.SetFixedDeltaTime(3600);
  for (int round = 0; round < 2; ++round) {
    for (const int rate : {30, 60, 144, 1000}) {
      const float shortDt = 1.0F / static_cast<float>(rate);
      const double dt = 1.0 / rate;
      for (const int n : {1, 7, 601}) {
        CHECK(FramesToSleep(scheduler, n * dt, dt) == n);
        CHECK(FramesToSleep(scheduler, n * dt, shortDt) == n);
        CHECK(FramesToSleep(scheduler, static_cast<float>(n) * shortDt, dt) == n);
        CHECK(FramesToSleep(scheduler, (n + 0.01) * dt, dt) == n + 1);
      }
    }
    CHECK(FramesToSleep(scheduler, 100000 * 0.02, 0.02F) == 100000);
    CHECK(FramesToSleep(scheduler, 100000 * (1.0F / 60), 1.0 / 60) == 100000);
    CHECK(FramesUntilDone(scheduler, scheduler.StartCoroutine(Beat(0.1, 1000)), 0.02F) == 5000);
    for (int hour = 0; hour < 1000; ++hour) scheduler.Tick(3600);
  }
}

TEST_CASE("a frame as long as the fixed step, but for rounding, always holds one step") {
  mn::Scheduler scheduler;
  int wrong = 0;
  for (int frame = 0; frame < 100000; ++frame) {
    scheduler.BeginFrame(0.02F);
    int steps = 0;
    for (; scheduler.BeginFixedStep(); ++steps) scheduler.EndFixedStep();
    wrong += steps != 1 ? 1 : 0;
    scheduler.RunUpdate();
    scheduler.EndFrame();
  }
  CHECK(wrong == 0);
}

TEST_CASE_FIXTURE(World, "timers of both clocks go by how overdue they are, then by start") {
  scene.StartCoroutine(Yield(mn::WaitForSeconds(0.3), "a"));
  scene.StartCoroutine(Yield(mn::WaitForSecondsRealtime(0.22), "real"));
  scene.StartCoroutine(Yield(mn::WaitForSeconds(0.21), "early"));
  Play(1, 0.1);
  scene.StartCoroutine(Yield(mn::WaitForSeconds(0.2), "b"));
  scene.StartCoroutine(Yield(mn::WaitUntilTime(0.3), "c"));
  CHECK(Play(1, 0.3) == "2:early 2:real 2:a 2:b 2:c");
}

TEST_CASE("many timers, some stopped, wake in the frame and the order that sorting them gives") {
  mn::Scheduler scheduler;
  std::mt19937 random(1);
  std::vector<std::pair<int, int>> expected;
  std::vector<std::pair<int, int>> woken;
  std::vector<mn::Coroutine<>> doomed;
  for (int id = 0; id < 6000; ++id) {
    const int ticks = 1 + static_cast<int>(random() % (2U << (random() % 17)));
    auto sleeper = scheduler.StartCoroutine(After(mn::WaitForSeconds(ticks / 1024.0), [&, ticks, id] {
      if (scheduler.Time().frameCount == (ticks + 99) / 100) woken.emplace_back(ticks, id);
    }));
    if (ticks > 1000 && id % 3 == 0) {
      doomed.push_back(sleeper);
    } else {
      expected.emplace_back(ticks, id);
    }
  }
  for (int frame = 1; frame < 1400; ++frame) {
    scheduler.Tick(100 / 1024.0);
    if (frame == 9) std::for_each(doomed.begin(), doomed.end(), [](auto& sleeper) { sleeper.Stop(); });
  }
  std::sort(expected.begin(), expected.end());
  CHECK((woken == expected));
}

TEST_CASE("a crowd that keeps leaving and joining the frame pass stays in start order") {
  mn::Scheduler scheduler;
  std::vector<int> woken;
  std::vector<mn::Coroutine<>> crowd;
  for (unsigned frame = 0; frame < 60; ++frame) {
    for (int i = 0; i < 10; ++i) {
      const auto id = static_cast<unsigned>(crowd.size());
      crowd.push_back(scheduler.StartCoroutine(Doze(&woken, static_cast<int>(id), id * 7919)));
    }
    crowd[(frame * std::size_t{37}) % crowd.size()].Stop();
    woken.clear();
    scheduler.Tick(0.01);
    CHECK(std::is_sorted(woken.begin(), woken.end()));
  }
  CHECK(woken.size() > 200);
}

TEST_CASE_FIXTURE(World, "no pass resumes a wait that began in it, and RunUpdate none from the same frame") {
  scene.SetFixedDeltaTime(0.125);
  scene.StartCoroutine(Repeat(mn::WaitForFixedUpdate(), "fixed"));
  scene.StartCoroutine(Repeat(mn::WaitForEndOfFrame(), "end"));
  scene.StartCoroutine(Repeat(mn::WaitForSeconds(1e-30), "timer"));
  scene.StartCoroutine(After(nullptr, [] {
    mn::StartCoroutine(Yield(nullptr, "next"));
    mn::StartCoroutine(Yield(mn::WaitForEndOfFrame(), "late"));
  }));
  CHECK(Play(1) == "1:fixed 1:fixed 1:timer 1:end 1:late");
  CHECK(Play(1) == "2:fixed 2:fixed 2:next 2:timer 2:end");
}

TEST_CASE_FIXTURE(World, "ByFunction groups by the innermost function, and can be switched off") {
  scene.StartCoroutine(Loop("a"));
  scene.StartCoroutine(Repeat(nullptr, "X"));
  scene.StartCoroutine(Nested("b"));
  scene.StartCoroutine(Repeat(nullptr, "Y"));
  CHECK(Play(1) == "1:a 1:X 1:b 1:Y");
  scene.SetResumeOrder(mn::ResumeOrder::ByFunction);
  scene.StartCoroutine(Loop("c"));
  CHECK(Play(1) == "2:a 2:b 2:c 2:X 2:Y");
  scene.SetResumeOrder(mn::ResumeOrder::ByStart);
  CHECK(Play(1) == "3:a 3:X 3:b 3:Y 3:c");
}

TEST_CASE("the free functions know what is running, and throw where nothing is") {
  World world;
  mn::Scheduler menu;
  CHECK_THROWS_AS(mn::Time(), mn::InvalidOperation);
  CHECK_THROWS_AS(mn::CurrentScheduler(), mn::InvalidOperation);
  CHECK_THROWS_AS(mn::StartCoroutine(Say("never")), mn::InvalidOperation);

  menu.StartCoroutine(After(nullptr, [&] { Log(&mn::CurrentScheduler() == &menu ? "menu" : "wrong"); }));
  world.scene.StartCoroutine(After(mn::WaitForFrames(2), [&] {
    menu.Tick(0.1);
    Log(&mn::Time() == &world.scene.Time() ? "world" : "wrong");
  }));
  CHECK(world.Play(2) == "2:menu 2:world");
}
