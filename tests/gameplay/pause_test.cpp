#include <optional>

#include "../scheduler/world.hpp"

TEST_CASE_FIXTURE(World, "a timed pause goes by unscaled time, and the later end counts") {
  mn::Owner orc{scene};
  orc.StartCoroutine(Loop("step"));
  orc.SetTimeScale(0);
  scene.SetTimeScale(0);
  orc.PauseFor(0.75);
  orc.PauseFor(0.25);
  orc.Resume();
  CHECK(Play(3) == "3:step");
  orc.PauseFor(0.25);
  orc.PauseFor(0.5);
  CHECK(Play(2) == "5:step");
  orc.PauseFor(0);
  CHECK_FALSE(orc.IsPaused());
}

TEST_CASE_FIXTURE(World, "a timer keeps what remained through a timed pause") {
  mn::Owner orc{scene};
  orc.StartCoroutine(Yield(mn::WaitForSeconds(0.75), "woke"));
  Play(1);
  orc.PauseFor(1);
  CHECK(Play(9) == "6:woke");
}

TEST_CASE_FIXTURE(World, "scoped pauses count, and may be moved") {
  mn::Owner world{scene};
  mn::Owner orc{scene};
  orc.SetParent(&world);
  const mn::Coroutine<> walk = orc.StartCoroutine(Loop("step"));
  std::optional<mn::ScopedPause> menu(std::in_place, world);
  {
    const mn::ScopedPause dialogue{world};
    const mn::ScopedPause moved = std::move(*menu);
    menu.emplace(walk);
    CHECK(orc.IsPaused());
  }
  walk.Resume();
  CHECK_FALSE(orc.IsPaused());
  CHECK(walk.Status() == mn::Status::Paused);
  CHECK(Play(1).empty());
  menu.reset();
  CHECK(Play(1) == "2:step");
}

TEST_CASE("a scoped pause may outlive its owner and its scheduler, and leaves their successors alone") {
  std::optional<mn::ScopedPause> first;
  std::optional<mn::ScopedPause> second;
  mn::Scheduler scheduler;
  {
    const mn::Owner gone{scheduler};
    first.emplace(gone);
  }
  const mn::Owner heir{scheduler};
  CHECK_FALSE(heir.IsPaused());
  second.emplace(heir);
  first.reset();
  CHECK(heir.IsPaused());
}
