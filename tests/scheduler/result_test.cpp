// Nested routines, handles, results and errors.
#include <memory>
#include <type_traits>
#include <vector>

#include "world.hpp"

namespace {

static_assert(!std::is_copy_constructible_v<mn::Routine<>> &&
              std::is_nothrow_move_constructible_v<mn::Routine<>>);
static_assert(std::is_convertible_v<mn::Coroutine<int>, mn::Coroutine<>>);
static_assert(!std::is_convertible_v<mn::Coroutine<>, mn::Coroutine<int>>);
static_assert(std::is_same_v<decltype(mn::Coroutine<int>().Value()), const int&>);
static_assert(!std::is_move_constructible_v<mn::Scheduler> && !std::is_move_constructible_v<mn::Owner> &&
              !std::is_move_constructible_v<mn::Signal>);

MN_GENERATOR mn::Routine<int> Sum() {
  co_await Work("a", 1);
  int total = co_await Work("b", 2);
  int more = 0;
  more = co_await Work("c", 0);
  co_return co_await Work("d", total + more + 1);
}

MN_GENERATOR mn::Routine<std::vector<int>> Pair() { co_return {1, 2}; }
MN_GENERATOR mn::Routine<std::unique_ptr<int>> Boxed(int value) { co_return std::make_unique<int>(value); }
MN_GENERATOR mn::Routine<int&> Choose(int* target) { co_return *target; }
MN_GENERATOR mn::Routine<std::shared_ptr<int>> Share(std::shared_ptr<int> value) { co_return value; }

MN_GENERATOR mn::Routine<int> Keep(std::shared_ptr<int> parameter) {
  co_yield nullptr;
  co_return *parameter;
}

struct StartsAnother {
  ~StartsAnother() { mn::StartCoroutine(Work("other", 0)); }
};

MN_GENERATOR mn::Routine<int> ReturnThenStart() {
  const StartsAnother local;
  co_return 42;
}

MN_GENERATOR mn::Routine<> Twice(mn::Routine<> routine) {
  co_await routine;
  co_await routine;
}

MN_GENERATOR mn::Routine<> Parent(mn::Routine<> child) {
  const Local local{"parent"};
  co_yield child;
}

MN_GENERATOR mn::Routine<> WaitLate(mn::Coroutine<> source) {
  co_yield nullptr;
  co_yield source;
  Log("first");
}

}  // namespace

TEST_CASE_FIXTURE(World, "co_await gives a child's result, and no frame is lost going in or out") {
  const auto sum = scene.StartCoroutine(Sum());
  CHECK(scene.Count() == 1);
  CHECK(Play(7) == "1:a 1:~a 3:b 3:~b 3:c 3:~c 6:d 6:~d");
  CHECK(sum.Value() == 3);
}

TEST_CASE_FIXTURE(World, "a result may be a braced list, move-only or a reference") {
  CHECK((scene.StartCoroutine(Pair()).Value() == std::vector<int>{1, 2}));
  std::unique_ptr<int> box;
  scene.StartCoroutine(Store(Boxed(3), &box));
  CHECK(*box == 3);
  int target = 0;
  CHECK(&scene.StartCoroutine(Choose(&target)).Value() == &target);
  CHECK(scene.StartCoroutine(ReturnThenStart()).Value() == 42);
}

TEST_CASE_FIXTURE(World, "parameters die when the routine ends, and its result with the last handle") {
  const auto shared = std::make_shared<int>(1);
  const auto keeper = scene.StartCoroutine(Keep(shared));
  CHECK(shared.use_count() == 2);
  Play(1);
  CHECK(shared.use_count() == 1);

  mn::Coroutine<> sharer = scene.StartCoroutine(Share(shared));
  CHECK(shared.use_count() == 2);
  sharer = {};
  (void)Share(shared);
  scene.StartCoroutine(Yield(Share(shared), "dropped"));
  CHECK(shared.use_count() == 1);
}

TEST_CASE_FIXTURE(World, "co_yield of a child that never suspends costs a frame, even if it throws") {
  scene.StartCoroutine(Yield(Say("a"), "yielded"));
  scene.StartCoroutine(Yield(Fail("b", 0), "never"));
  scene.StartCoroutine(Await(Fail("c", 0), "never"));
  scene.StartCoroutine(Yield(Fail("d", 0), "never")).Stop();
  CHECK(Play(2) == "0:a 0:~b 0:~c 0:caught c 0:~d 1:yielded 1:caught b");
}

TEST_CASE_FIXTURE(World, "waiting on a routine uses it up, and an empty one throws") {
  CHECK_THROWS_AS(scene.StartCoroutine(Twice(Say("once"))).Value(), mn::InvalidOperation);
  CHECK_THROWS_AS(scene.StartCoroutine(mn::Routine<>()), mn::InvalidOperation);
}

TEST_CASE_FIXTURE(World, "Status and Value tell how a coroutine stands") {
  const auto done = scene.StartCoroutine(Work("done", 1));
  const auto stopped = scene.StartCoroutine(Work("stopped", 9));
  const auto failed = scene.StartCoroutine(Fail("failed", 1));
  CHECK(done.Status() == mn::Status::Running);
  CHECK_FALSE(done.IsDone());
  CHECK_THROWS_AS(done.Value(), mn::InvalidOperation);
  Play(1);
  stopped.Stop();
  done.Stop();
  CHECK(done.Status() == mn::Status::Done);
  CHECK(stopped.Status() == mn::Status::Stopped);
  CHECK(failed.Status() == mn::Status::Failed);
  CHECK((done.IsDone() && stopped.IsDone() && failed.IsDone()));
  CHECK_THROWS_AS(stopped.Value(), mn::CoroutineStopped);
  CHECK_THROWS_WITH(failed.Value(), "failed");
  CHECK(mn::Coroutine<>().Status() == mn::Status::Stopped);
}

TEST_CASE_FIXTURE(World, "waiters resume right after the end, in start order and depth first") {
  const auto source = scene.StartCoroutine(Work("source", 2));
  scene.StartCoroutine(Yield(mn::WaitForFrames(2), "bystander"));
  const auto first = scene.StartCoroutine(WaitLate(source));
  scene.StartCoroutine(Yield(source, "second"));
  scene.StartCoroutine(Yield(first, "first's waiter"));
  CHECK(Play(2) == "2:source 2:~source 2:first 2:first's waiter 2:second 2:bystander");
}

TEST_CASE_FIXTURE(World, "at a failure the order is locals, OnError, waiters, and only co_await rethrows") {
  const auto failing = scene.StartCoroutine(Parent(Fail("child", 1)));
  scene.StartCoroutine(Yield(failing, "over"));
  scene.StartCoroutine(Await(failing, "never"));
  CHECK(Play(2) == "1:~child 1:~parent 1:Parent!child 1:over 1:caught child");
}

TEST_CASE_FIXTURE(World, "the waiter of a stopped coroutine resumes as a condition") {
  const mn::Coroutine<> victim = scene.StartCoroutine(Loop("victim"));
  scene.StartCoroutine(Yield(victim, "over"));
  scene.StartCoroutine(After(nullptr, [&] { victim.Stop(); }));
  scene.StartCoroutine(Yield(mn::WaitForSeconds(0.25), "timer"));
  CHECK(Play(2) == "1:victim 1:timer 1:over");
}

TEST_CASE_FIXTURE(World, "a handle of another scheduler is polled") {
  mn::Scheduler other;
  int result = 0;
  scene.StartCoroutine(Store(other.StartCoroutine(Work("other", 1)), &result));
  other.Tick(0.25);
  CHECK(result == 0);
  Play(1);
  CHECK(result == 1);
}

TEST_CASE_FIXTURE(World, "OnError's own exception leaves Tick once the frame is complete") {
  scene.OnError([this](std::string_view /*name*/, const std::exception_ptr& error) {
    scene.OnError([](std::string_view name, const std::exception_ptr& /*error*/) { Log(std::string(name)); });
    std::rethrow_exception(error);
  });
  scene.StartCoroutine(Fail("a", 1));
  scene.StartCoroutine(Fail("b", 1));
  scene.StartCoroutine(Yield(mn::WaitForEndOfFrame(), "end"));
  CHECK_THROWS_WITH(scene.Tick(0.25), "a");
  CHECK(Play(1) == "1:~a 1:~b 1:Fail 1:end");
}

TEST_CASE_FIXTURE(World, "handles and owners outlive their scheduler") {
  auto scheduler = std::make_unique<mn::Scheduler>();
  mn::Owner owner{*scheduler};
  const auto done = owner.StartCoroutine(Work("done", 0));
  const auto running = owner.StartCoroutine(Work("running", 9));
  scheduler->StartCoroutine(OnStop([] { mn::StartCoroutine(Say("never")); }));
  scheduler.reset();
  CHECK(done.Value() == 0);
  CHECK(running.Status() == mn::Status::Stopped);
  CHECK(owner.StartCoroutine(Say("never")).Status() == mn::Status::Stopped);
  CHECK(Play(0) == "0:done 0:~done 0:~running");
}
