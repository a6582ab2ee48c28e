// Trees of owners, their clocks, and ids.
#include <cmath>
#include <memory>
#include <unordered_set>
#include <vector>

#include "../scheduler/world.hpp"

namespace {

MN_GENERATOR mn::Routine<> Nap(double seconds, const char* name) {
  co_yield mn::WaitForSeconds(seconds);
  Log(name);
}

struct Lamp : mn::Behaviour {
  explicit Lamp(const char* label) : name(label) {}
  void OnEnable() override { Log(std::string("on ") + name); }
  void OnDisable() override { Log(std::string("off ") + name); }
  const char* name;
};

}  // namespace

TEST_CASE_FIXTURE(World, "scales multiply down the tree, from the next frame") {
  mn::Owner world{scene};
  mn::Owner orc{scene};
  mn::Owner axe{scene};
  mn::Owner menu{scene};
  orc.SetParent(&world);
  axe.SetParent(&orc);
  Play(1);
  world.SetTimeScale(0.5);
  axe.SetTimeScale(4);
  scene.SetTimeScale(0.5);
  CHECK(axe.Time().deltaTime == 0.25);
  Play(2);
  CHECK(orc.Time().time == 0.375);
  CHECK(axe.Time().time == 0.75);
  CHECK(axe.Time().timeScale == 1);
  CHECK(axe.TimeScale() == 4);
  CHECK(orc.TimeScale() == 1);
  CHECK(&menu.Time() == &scene.Time());
}

TEST_CASE_FIXTURE(World, "only scaled waits, timeouts and locks count an owner's time") {
  mn::Owner slow{scene};
  slow.StartCoroutine(Nap(0.5, "seconds"), mn::Lock("turn"));
  slow.StartCoroutine(Say("never"), mn::Lock("turn", 0.25));
  slow.StartCoroutine(Yield(mn::WaitUntilTime(0.75), "until"));
  slow.StartCoroutine(Yield(mn::WithTimeout(UntilFrame{99}, 1), "timeout"));
  slow.StartCoroutine(Yield(mn::WaitForSecondsRealtime(0.25), "realtime"));
  slow.StartCoroutine(Yield(mn::WaitForFrames(3), "frames"));
  slow.SetTimeScale(0.5);
  CHECK(Play(9) ==
        "1:realtime 2:Say!timed out waiting for the lock \"turn\" 3:frames 4:seconds 6:until 8:timeout");
}

TEST_CASE_FIXTURE(World, "a fixed step is not scaled") {
  mn::Owner slow{scene};
  slow.SetTimeScale(0.25);
  double step = 0;
  slow.StartCoroutine(After(mn::WaitForFixedUpdate(), [&] { step = mn::Time().deltaTime; }));
  Play(1);
  CHECK(step == 0.02);
}

TEST_CASE_FIXTURE(World, "a change of parent keeps an owner's time, and what remains of its waits") {
  mn::Owner frozen{scene};
  mn::Owner orc{scene};
  frozen.SetTimeScale(0);
  Play(4);
  orc.StartCoroutine(Nap(0.75, "seconds"));
  Play(1);
  orc.SetParent(&frozen);
  CHECK(Play(5).empty());
  CHECK(orc.Time().time == 1.25);
  orc.SetParent(nullptr);
  orc.StartCoroutine(Yield(mn::WaitUntilTime(2), "until"));
  CHECK(Play(4) == "12:seconds 13:until");
}

TEST_CASE_FIXTURE(World, "the timers of many clocks come due in one order") {
  std::vector<std::unique_ptr<mn::Owner>> owners;
  std::vector<int> order;
  std::vector<mn::Coroutine<>> sleepers;
  for (const double scale : {1.0, 2.0, 4.0}) {
    owners.emplace_back(std::make_unique<mn::Owner>(scene))->SetTimeScale(scale);
    for (int each = 0; each < 50; each++) {
      const int frames = 1 + (each * 37 % 50);
      sleepers.push_back(
          owners.back()->StartCoroutine(After(mn::WaitForSeconds(frames * scale / 4), [&order, frames] {
            CHECK(Frame() == frames);
            order.push_back(frames);
          })));
    }
  }
  for (std::size_t each = 0; each < sleepers.size(); each += 3) sleepers[each].Stop();
  Play(50);
  CHECK(order.size() == 100);
}

TEST_CASE_FIXTURE(World, "an inactive ancestor stops its descendants in start order") {
  mn::Owner world{scene};
  mn::Owner orc{scene};
  orc.SetParent(&world);
  orc.StartCoroutine(Work("first", 9));
  world.StartCoroutine(Work("second", 9));
  orc.StartCoroutine(Work("third", 9));
  world.SetActive(false);
  CHECK(Play(0) == "0:~first 0:~second 0:~third");
  CHECK_FALSE(orc.IsActive());
  CHECK(orc.StartCoroutine(Say("never")).Status() == mn::Status::Stopped);
  orc.SetParent(nullptr);
  CHECK(orc.IsActive());
}

TEST_CASE_FIXTURE(World, "the children of a destroyed parent run on under its parent") {
  mn::Owner world{scene};
  mn::Owner child{scene};
  world.SetTimeScale(0.5);
  {
    mn::Owner parent{scene};
    parent.SetParent(&world);
    child.SetParent(&parent);
    parent.SetTimeScale(0);
    parent.Pause();
    child.StartCoroutine(Nap(0.25, "woke"));
    CHECK(Play(3).empty());
  }
  CHECK(Play(3) == "5:woke");
  world.Pause();
  CHECK(child.IsPaused());
}

TEST_CASE_FIXTURE(World, "a behaviour hears of its ancestors, and outlives one that is destroyed") {
  Lamp& room = scene.Add<Lamp>("room");
  Lamp& desk = scene.Add<Lamp>("desk");
  desk.SetParent(&room);
  room.SetActive(false);
  room.SetActive(true);
  CHECK(Play(0) == "0:on room 0:on desk 0:off desk 0:off room 0:on desk 0:on room");
  desk.StartCoroutine(Nap(0.25, "lit"));
  scene.Destroy(room);
  CHECK(Play(1) == "0:off room 1:lit");
  scene.Destroy(desk);
}

TEST_CASE_FIXTURE(World, "a bad argument to an owner throws, and changes nothing") {
  mn::Scheduler other;
  const mn::Owner stranger{other};
  mn::Owner top{scene};
  mn::Owner leaf{scene};
  const mn::OwnerId gone = scene.CreateOwner();
  scene.DestroyOwner(gone);
  leaf.SetParent(&top);
  CHECK_THROWS_AS(top.SetParent(&top), mn::InvalidOperation);
  CHECK_THROWS_AS(top.SetParent(&leaf), mn::InvalidOperation);
  CHECK_THROWS_AS(leaf.SetParent(&stranger), mn::InvalidOperation);
  CHECK_THROWS_AS(leaf.SetParent(gone), mn::InvalidOperation);
  for (const double bad : {-1.0, std::nan("")}) {
    CHECK_THROWS_AS(leaf.SetTimeScale(bad), mn::InvalidOperation);
    CHECK_THROWS_AS(leaf.PauseFor(bad), mn::InvalidOperation);
  }
  CHECK(leaf.TimeScale() == 1);
  CHECK_FALSE(leaf.IsPaused());
  top.Pause();
  CHECK(leaf.IsPaused());
}

TEST_CASE_FIXTURE(World, "an id that names no owner acts as an inactive one") {
  const mn::OwnerId first = scene.CreateOwner();
  scene[first].StartCoroutine(Work("first", 9));
  scene.DestroyOwner(first);
  scene.DestroyOwner(first);
  const mn::OwnerId heir = scene.CreateOwner();
  scene[heir].StartCoroutine(Loop("heir"));
  CHECK(std::unordered_set<mn::OwnerId>{first, heir, {}}.size() == 3);
  for (const mn::OwnerId none : {first, mn::OwnerId()}) {
    scene[none].SetActive(true);
    scene[none].Pause();
    scene[none].SetName("nobody");
    scene[none].SetTimeScale(2);
    scene[none].SetParent(heir);
    scene[none].StopAllCoroutines();
    const mn::ScopedPause pause{scene[none]};
    CHECK_FALSE(scene.Exists(none));
    CHECK_FALSE(scene[none].IsActive());
    CHECK(scene[none].StartCoroutine(Say("never")).Status() == mn::Status::Stopped);
  }
  CHECK(Play(1) == "0:~first 1:heir");
}

TEST_CASE_FIXTURE(World, "a coroutine that destroys its own owner keeps its clock until it suspends") {
  const mn::OwnerId id = scene.CreateOwner();
  scene[id].SetTimeScale(2);
  scene[id].StartCoroutine(Act(nullptr, [this, id] {
    scene.DestroyOwner(id);
    CHECK(mn::Time().deltaTime == 0.5);
  }));
  CHECK(Play(2) == "1:acted");
}

TEST_CASE_FIXTURE(World, "a closure that is started lives as long as its coroutine") {
  const auto token = std::make_shared<int>(3);
  const mn::Coroutine<int> counting =
      scene.StartCoroutine([token, left = 2]() mutable MN_GENERATOR -> mn::Routine<int> {
        while (left-- > 0) co_yield nullptr;
        co_return *token;
      });
  scene.StartCoroutine([]() MN_GENERATOR -> mn::Routine<> { co_await Say("plain"); }, mn::Lock("turn"));
  CHECK(Play(1) == "0:plain");
  CHECK(token.use_count() == 2);
  Play(1);
  CHECK(counting.Value() == 3);
  CHECK(token.use_count() == 1);
}
