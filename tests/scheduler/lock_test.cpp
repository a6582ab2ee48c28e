#include "world.hpp"

namespace {

MN_GENERATOR mn::Routine<> Use(const char* name, double seconds) {
  Log(name);
  const Local local{name};
  co_yield mn::WaitForSeconds(seconds);
}

}  // namespace

TEST_CASE_FIXTURE(World, "a lock passes first come first served, in the condition pass after its release") {
  scene.StartCoroutine(Use("a", 0.5), mn::Lock("door"));
  const auto queued = scene.StartCoroutine(Use("b", 0.25), mn::Lock("door"));
  scene.StartCoroutine(Use("never", 0.25), mn::Lock("door")).Stop();
  scene.StartCoroutine(Use("c", 0.25), mn::Lock("door"));
  scene.StartCoroutine(Yield(mn::WaitForSeconds(0.5), "timer"));
  CHECK(queued.Status() == mn::Status::Running);
  CHECK(scene.Count() == 4);
  CHECK(Play(4) == "0:a 2:~a 2:timer 2:b 3:~b 3:c 4:~c");
}

TEST_CASE_FIXTURE(World, "a lock released in a condition pass is taken in the next") {
  scene.StartCoroutine(Yield(UntilFrame{1}, "a"), mn::Lock("door"));
  scene.StartCoroutine(Say("b"), mn::Lock("door"));
  CHECK(Play(2) == "1:a 2:b");
}

TEST_CASE_FIXTURE(World, "locks are separate for each owner and id, and ids are copied") {
  mn::Owner owner{scene};
  const mn::Lock lock(std::string(100, 'x'), 0);
  owner.StartCoroutine(Use("a", 9), lock);
  scene.StartCoroutine(Use("b", 9), lock);
  owner.StartCoroutine(Use("c", 9), mn::Lock(""));
  CHECK(owner.StartCoroutine(Use("never", 9), mn::Lock(std::string(100, 'x'), 0)).Status() ==
        mn::Status::Stopped);
  CHECK(Play(0) == "0:a 0:b 0:c");
}

TEST_CASE_FIXTURE(World, "many locks come and go without being confused") {
  const auto tryLock = [this](int id, int frames) {
    return !scene.StartCoroutine(Yield(mn::WaitForFrames(frames), "done"), mn::Lock(std::to_string(id), 0))
                .IsDone();
  };
  for (int id = 0; id < 500; ++id) REQUIRE(tryLock(id, id % 3 == 0 ? 9 : 1));
  Play(1);
  for (int id = 0; id < 500; ++id) REQUIRE(tryLock(id, 1) == (id % 3 != 0));
}

TEST_CASE_FIXTURE(World,
                  "a timeout fails the waiter and not the holder, and a release in the same frame beats it") {
  scene.StartCoroutine(Use("holder", 0.5), mn::Lock("door"));
  const auto hasty = scene.StartCoroutine(Say("never"), mn::Lock("door", 0.25));
  scene.StartCoroutine(Say("just in time"), mn::Lock("door", 0.3));
  scene.StartCoroutine(Yield(hasty, "waiter"));
  CHECK(Play(2) ==
        "0:holder 1:Say!timed out waiting for the lock \"door\" 1:waiter 2:~holder 2:just in time");
  CHECK_THROWS_AS(hasty.Value(), mn::LockTimeout);
}

TEST_CASE_FIXTURE(World, "a paused coroutine's timeout stands still, and it keeps its place in the queue") {
  scene.StartCoroutine(Use("holder", 1), mn::Lock("door"));
  const auto paused = scene.StartCoroutine(Say("paused"), mn::Lock("door", 0.25));
  scene.StartCoroutine(Say("last"), mn::Lock("door"));
  paused.Pause();
  CHECK(Play(6) == "0:holder 4:~holder");
  paused.Resume();
  CHECK(Play(2) == "7:paused 8:last");
}

TEST_CASE_FIXTURE(World, "Replace stops the holder and its queue before the newcomer begins") {
  scene.StartCoroutine(Use("old", 9), mn::Lock("door"));
  const auto queued = scene.StartCoroutine(Say("never"), mn::Lock("door"));
  scene.StartCoroutine(Use("new", 0.25), mn::Lock::Replace("door"));
  CHECK(queued.Status() == mn::Status::Stopped);
  CHECK(Play(3) == "0:old 0:~old 0:new 1:~new");
}

TEST_CASE_FIXTURE(World, "a holder can replace itself") {
  const auto replace = [] { mn::StartCoroutine(Use("new", 0.5), mn::Lock::Replace("door")); };
  scene.StartCoroutine(Act(nullptr, replace), mn::Lock("door"));
  CHECK(Play(1) == "1:new 1:acted");
  scene.StartCoroutine(Say("next"), mn::Lock("door"));
  CHECK(Play(2) == "3:~new 3:next");
}

TEST_CASE_FIXTURE(World, "a lock is held while the locals are destroyed, and free by OnError") {
  const auto tryLock = [](const char* name) { mn::StartCoroutine(Say(name), mn::Lock("door", 0)); };
  scene.StartCoroutine(OnStop([&] { tryLock("never"); }), mn::Lock("door")).Stop();
  scene.OnError([&](std::string_view /*name*/, const std::exception_ptr& /*error*/) { tryLock("free"); });
  scene.StartCoroutine(Fail("a", 1), mn::Lock("door"));
  CHECK(Play(1) == "1:~a 1:free");
}
