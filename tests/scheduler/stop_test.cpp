// Stopping, pausing and owners.
#include <memory>

#include "world.hpp"

namespace {

MN_GENERATOR mn::Routine<> Outer(mn::Routine<> child) {
  const Local first{"first"};
  const Local second{"second"};
  co_yield child;
  Log("outer went on");
}

MN_GENERATOR mn::Routine<> StopThenWait(const mn::Coroutine<>* self) {
  co_yield nullptr;
  self->Stop();
  co_yield Say((Log("operand"), "never"));
}

struct Gate {
  const char* name;
  MN_GENERATOR mn::Routine<> Open() const {
    const Local local{name};
    co_yield Work("child", 9);
  }
};

}  // namespace

TEST_CASE_FIXTURE(World, "Stop destroys the locals innermost first before it returns") {
  const auto coroutine = scene.StartCoroutine(Outer(Await(mn::WhenAll(Work("a", 9), Work("b", 9)), "never")));
  scene.StopCoroutine(coroutine);
  coroutine.Stop();
  CHECK(Play(0) == "0:~a 0:~b 0:~second 0:~first");
  CHECK(scene.Count() == 0);
}

TEST_CASE_FIXTURE(World, "a coroutine that is stopped while it runs") {
  mn::Coroutine<> self;
  const auto stop = [&] { self.Stop(); };
  mn::Status expected = mn::Status::Stopped;
  SUBCASE("ends at its next co_await") {
    self = scene.StartCoroutine(Act(nullptr, stop));
    CHECK(Play(2) == "1:acted");
  }
  SUBCASE("counts as running while it starts another") {
    self = scene.StartCoroutine(Act(nullptr, [&] { mn::StartCoroutine(After(mn::WaitForFrames(0), stop)); }));
    CHECK(Play(2) == "1:acted");
  }
  SUBCASE("evaluates its next operand but does not begin the wait") {
    self = scene.StartCoroutine(StopThenWait(&self));
    CHECK(Play(2) == "1:operand");
  }
  SUBCASE("is Stopped if it returns first, and a child does not return to its parent") {
    self = scene.StartCoroutine(Outer(After(nullptr, stop)));
    CHECK(Play(2) == "1:~second 1:~first");
  }
  SUBCASE("is Failed if it throws first") {
    self = scene.StartCoroutine(After(nullptr, [&] {
      stop();
      throw std::runtime_error("late");
    }));
    CHECK(Play(2) == "1:After!late");
    expected = mn::Status::Failed;
  }
  SUBCASE("ends when its predicate returns") {
    self = scene.StartCoroutine(Yield(mn::WaitUntil([&] { return stop(), Frame() > 0; }), "never"));
    CHECK(Play(2).empty());
  }
  CHECK(self.Status() == expected);
}

TEST_CASE_FIXTURE(World, "a name stops the started function and not its children, for one owner or all") {
  const Gate east{"east"};
  const Gate west{"west"};
  mn::Owner owner{scene};
  scene.StartCoroutine(west.Open());
  owner.StartCoroutine(east.Open());
  owner.StartCoroutine(Yield(mn::WaitForFrames(9), "a template"));
  scene.StopCoroutine("Work");
  scene.StopCoroutine("Ope");
  CHECK(scene.Count() == 3);
  owner.StopCoroutine("Open");
  CHECK(Play(0) == "0:~child 0:~east");
  scene.StopCoroutine("Open");
  scene.StopCoroutine("Yield");
  CHECK(Play(0) == "0:~child 0:~west");
  CHECK(scene.Count() == 0);
}

TEST_CASE_FIXTURE(World, "StopAllCoroutines goes in start order, and spares those started meanwhile") {
  mn::Owner owner{scene};
  owner.StartCoroutine(Work("a", 9), mn::Lock("lock"));
  scene.StartCoroutine(OnStop([] { mn::StartCoroutine(Loop("survivor")); }));
  scene.StartCoroutine(Work("b", 9));
  owner.StartCoroutine(Work("c", 9));
  scene.StopAllCoroutines();
  CHECK(Play(1) == "0:~a 0:~b 0:~c 1:survivor");
}

TEST_CASE_FIXTURE(World, "a ScopedCoroutine stops its coroutine when assigned to or destroyed") {
  {
    mn::ScopedCoroutine scoped{scene.StartCoroutine(Work("a", 9))};
    scoped = scene.StartCoroutine(Work("b", 9));
    const mn::ScopedCoroutine moved = std::move(scoped);
    CHECK(moved.Get().Status() == mn::Status::Running);
    mn::ScopedCoroutine(scene.StartCoroutine(Loop("released"))).Release();
    CHECK(Play(0) == "0:~a");
  }
  CHECK(Play(1) == "0:~b 1:released");
}

TEST_CASE_FIXTURE(World, "an inactive owner has stopped its coroutines for good, and starts none") {
  mn::Owner owner{scene};
  owner.StartCoroutine(After(mn::WaitForFrames(0), [] { mn::StartCoroutine(Work("inherited", 9)); }));
  owner.SetActive(false);
  CHECK_FALSE(owner.IsActive());
  CHECK(owner.StartCoroutine(Say("never")).Status() == mn::Status::Stopped);
  owner.SetActive(true);
  owner.StartCoroutine(Say("again"));
  CHECK(Play(10) == "0:~inherited 0:again");
}

TEST_CASE_FIXTURE(World, "a coroutine that destroys its own owner runs on to its next wait") {
  auto owner = std::make_unique<mn::Owner>(scene);
  owner->StartCoroutine(Act(nullptr, [&] {
    owner.reset();
    const mn::Owner newcomer{scene};
    mn::StartCoroutine(Say("never"));
  }));
  owner->StartCoroutine(Work("sibling", 1));
  CHECK(Play(2) == "1:~sibling 1:acted");
}

TEST_CASE_FIXTURE(World, "a paused owner's waits keep what remained") {
  mn::Signal signal;
  mn::Owner owner{scene};
  const auto sleeper = owner.StartCoroutine(Yield(mn::WaitForSeconds(1), "seconds"));
  owner.StartCoroutine(Yield(mn::WaitForSecondsRealtime(0.75), "real"));
  owner.StartCoroutine(Await(mn::WhenAll(mn::WaitForFrames(5)), "frames"));
  owner.StartCoroutine(Yield(UntilFrame{3}, "condition"));
  owner.StartCoroutine(Yield<mn::Signal&>(signal, "signal"));
  owner.StartCoroutine(Yield(scene.StartCoroutine(After(mn::WaitForFrames(4), [] {})), "handle"));
  Play(1);
  owner.Pause();
  owner.Pause();
  owner.StartCoroutine(Yield(nullptr, "null"));
  owner.StartCoroutine(Yield(mn::WaitForEndOfFrame(), "end"));
  owner.StartCoroutine(Yield(mn::WaitForFixedUpdate(), "fixed"));
  signal.Fire();
  CHECK(owner.IsPaused());
  CHECK(sleeper.Status() == mn::Status::Paused);
  CHECK(Play(9).empty());
  owner.Resume();
  CHECK(Play(5) == "11:fixed 11:null 11:condition 11:signal 11:handle 11:end 12:real 13:seconds 14:frames");
}

TEST_CASE_FIXTURE(World, "a coroutine's pause and its owner's are separate flags") {
  mn::Owner owner{scene};
  const auto loop = owner.StartCoroutine(Loop("loop"));
  loop.Pause();
  owner.Pause();
  owner.Resume();
  CHECK(Play(1).empty());
  loop.Resume();
  CHECK(Play(1) == "2:loop");
}

TEST_CASE_FIXTURE(World, "a wait that was due when it was paused resumes at its next turn") {
  mn::Owner owner{scene};
  owner.StartCoroutine(Loop("before"));
  scene.StartCoroutine(After(nullptr, [&] { owner.Pause(); }));
  scene.StartCoroutine(After(mn::WaitForFrames(3), [&] { owner.Resume(); }));
  owner.StartCoroutine(Loop("after"));
  owner.StartCoroutine(Yield(mn::WaitForSeconds(0.25), "timer"));
  CHECK(Play(4) == "1:before 3:after 3:timer 4:before 4:after");
}

TEST_CASE_FIXTURE(World, "a coroutine that pauses itself goes on until it suspends") {
  mn::Coroutine<> self;
  self = scene.StartCoroutine(Await(mn::WhenAll(Act(nullptr, [&] { self.Pause(); }), Loop("loop")), "never"));
  CHECK(Play(2) == "1:acted 1:went on");
  self.Resume();
  CHECK(Play(1) == "3:loop");
}
