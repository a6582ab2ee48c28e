// Each kind of wait, under co_yield and under co_await.
#include <chrono>
#include <future>
#include <limits>
#include <memory>
#include <thread>

#include "world.hpp"

namespace {

struct Stepper {
  int steps;
  bool MoveNext() { return steps-- > 0; }
  std::nullptr_t Current() const { return nullptr; }
};

struct Operation : Stepper {
  bool IsDone() const { return Frame() >= 3; }
};

struct Instruction : Operation {
  bool KeepWaiting() const { return Frame() < 2; }
};

MN_GENERATOR mn::Routine<> Bake(int* chunks) {
  for (;;) {
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
    ++*chunks;
    co_await mn::TimeSlice();
  }
}

}  // namespace

TEST_CASE_FIXTURE(World, "a wait that is already over costs co_await nothing and co_yield a frame") {
  const auto both = [this](auto wait) {
    const int frame = Frame();
    scene.StartCoroutine(Yield(wait, "yield"));
    scene.StartCoroutine(Await(wait, "await"));
    scene.StartCoroutine(Yield(nullptr, "null"));
    const std::string next = std::to_string(frame + 1);
    CHECK(Play(1) == std::to_string(frame) + ":await " + next + ":yield " + next + ":null");
  };
  both(mn::WaitForFrames(-2));
  both(mn::WaitForSeconds(0));
  both(mn::WaitUntilTime(0.1));
  both(UntilFrame{0});
  both(mn::TimeSlice());
  both(mn::Coroutine<>(scene.StartCoroutine(After(mn::WaitForFrames(0), [] {}))));
}

TEST_CASE_FIXTURE(World, "one time wait can be shared, and counts from when it is waited on") {
  const mn::WaitForSeconds half(0.5);
  scene.StartCoroutine(Yield<const mn::WaitForSeconds&>(half, "a"));
  Play(1);
  scene.StartCoroutine(Yield<const mn::WaitForSeconds&>(half, "b"));
  scene.StartCoroutine(Yield(mn::WaitForFrames(3), "frames"));
  scene.StartCoroutine(Yield(mn::WaitForSeconds(std::numeric_limits<double>::infinity()), "never"));
  CHECK(Play(5) == "2:a 3:b 4:frames");
}

TEST_CASE_FIXTURE(World, "co_await gives the seconds that a timer overshot") {
  double late = -1;
  double past = -1;
  scene.StartCoroutine(Store(mn::WaitForSeconds(0.375), &late));
  Play(2);
  scene.StartCoroutine(Store(mn::WaitUntilTime(0.25), &past));
  CHECK(late == 0.125);
  CHECK(past == 0.25);
}

TEST_CASE_FIXTURE(World, "at time scale 0 only scaled timers stand still") {
  scene.SetTimeScale(0);
  scene.StartCoroutine(Yield(mn::WaitForSeconds(1e-30), "scaled"));
  scene.StartCoroutine(Yield(mn::WaitForSecondsRealtime(0.5), "real"));
  CHECK(Play(3) == "2:real");
  scene.SetTimeScale(1);
  CHECK(Play(1) == "4:scaled");
}

TEST_CASE_FIXTURE(World, "a predicate is asked at once, then once a frame at its turn") {
  int asked = 0;
  bool open = false;
  scene.StartCoroutine(Yield(mn::WaitUntil([&] { return ++asked > 0 && open; }), "before"));
  scene.StartCoroutine(After(UntilFrame{2}, [&] { open = true; }));
  scene.StartCoroutine(Yield(mn::WaitWhile([&] { return !open; }), "after"));
  CHECK(asked == 1);
  CHECK(Play(4) == "2:after 3:before");
  CHECK(asked == 4);
}

TEST_CASE_FIXTURE(World, "a predicate's exception is thrown at the wait") {
  const auto throwsFrom = [](int frame) {
    return mn::WaitUntil([frame] { return Frame() >= frame ? throw std::runtime_error("asked") : false; });
  };
  scene.StartCoroutine(Await(throwsFrom(0), "never"));
  scene.StartCoroutine(Yield(throwsFrom(0), "never"));
  scene.StartCoroutine(Yield(throwsFrom(2), "never"));
  CHECK(Play(3) == "0:caught asked 1:caught asked 2:caught asked");
}

TEST_CASE_FIXTURE(World, "KeepWaiting is preferred to IsDone, and that to MoveNext") {
  Stepper stepper{4};
  scene.StartCoroutine(Yield<Stepper&>(stepper, "MoveNext"));
  scene.StartCoroutine(Yield(Operation{{9}}, "IsDone"));
  scene.StartCoroutine(Yield(Instruction{{{9}}}, "KeepWaiting"));
  CHECK(Play(5) == "2:KeepWaiting 3:IsDone 4:MoveNext");
  CHECK_MESSAGE(stepper.steps == -1, "an lvalue is used in place");
}

TEST_CASE_FIXTURE(World, "only co_await takes a future's value") {
  std::promise<std::unique_ptr<int>> promise;
  auto future = promise.get_future();
  scene.StartCoroutine(Yield<decltype(future)&>(future, "ready"));
  Play(1);
  promise.set_value(std::make_unique<int>(7));
  CHECK(Play(1) == "2:ready");

  std::unique_ptr<int> value;
  scene.StartCoroutine(Store<decltype(future)&>(future, &value));
  REQUIRE(value != nullptr);
  CHECK(*value == 7);
  scene.StartCoroutine(Await<decltype(future)&>(future, "never"));
  CHECK(Play(0) == "2:caught cannot wait on a future that has no state");
}

TEST_CASE_FIXTURE(World, "a deferred future is ready") {
  int value = 0;
  scene.StartCoroutine(Store(std::async(std::launch::deferred, [] { return 5; }).share(), &value));
  CHECK(value == 5);
}

TEST_CASE_FIXTURE(World, "a signal wakes those who waited before it fired, at their turn") {
  mn::Signal signal;
  signal.Fire();
  scene.StartCoroutine(Yield<mn::Signal&>(signal, "before"));
  scene.StartCoroutine(After(UntilFrame{2}, [&] {
    signal.Fire();
    mn::StartCoroutine(Yield<mn::Signal&>(signal, "too late"));
  }));
  scene.StartCoroutine(Yield<mn::Signal&>(signal, "after"));
  scene.StartCoroutine(Yield(UntilFrame{2}, "last"));
  CHECK(Play(5) == "2:after 2:last 3:before");
}

TEST_CASE_FIXTURE(World, "a signal fired earlier in a frame wakes only waits from earlier frames") {
  mn::Signal signal;
  scene.StartCoroutine(Yield<mn::Signal&>(signal, "old"));
  scene.StartCoroutine(After(nullptr, [&] {
    mn::StartCoroutine(Yield<mn::Signal&>(signal, "new"));
    signal.Fire();
  }));
  CHECK(Play(2) == "1:old 2:new");
}

TEST_CASE_FIXTURE(World, "a signal serves several schedulers, may outlive one, and fires when destroyed") {
  auto signal = std::make_unique<mn::Signal>();
  mn::Scheduler other;
  std::make_unique<mn::Scheduler>()->StartCoroutine(Yield<mn::Signal&>(*signal, "never"));
  scene.StartCoroutine(Yield<mn::Signal&>(*signal, "here"));
  other.StartCoroutine(Yield<mn::Signal&>(*signal, "there"));
  signal.reset();
  other.Tick(0.25);
  CHECK(Play(1) == "0:there 1:here");
}

TEST_CASE_FIXTURE(World, "TimeSlice waits once the frame's budget is spent") {
  int chunks = 0;
  scene.SetFrameBudget(0.001);
  const auto baking = scene.StartCoroutine(Bake(&chunks));
  Play(3);
  CHECK(chunks == 4);
  baking.Stop();

  scene.SetFrameBudget(3600);
  scene.StartCoroutine(Await(mn::TimeSlice(), "plenty"));
  CHECK(Play(0) == "3:plenty");
}
