// WhenAll, WhenAny and WithTimeout.
#include <optional>
#include <vector>

#include "world.hpp"

namespace {

MN_GENERATOR mn::Routine<> SplitLater() {
  co_yield nullptr;
  co_await mn::WhenAll(Loop("left 1"), Loop("left 2"));
}

}  // namespace

TEST_CASE_FIXTURE(World, "WhenAll is over when its slowest wait is") {
  mn::Signal signal;
  scene.StartCoroutine(Await(mn::WhenAll(Work("a", 2), nullptr, signal, mn::WaitForSeconds(0.75)), "all"));
  scene.StartCoroutine(Await(mn::WhenAll(), "none"));
  signal.Fire();
  CHECK(scene.Count() == 1);
  CHECK(Play(4) == "0:none 2:a 2:~a 3:all");
}

TEST_CASE_FIXTURE(World, "a group takes a vector of routines") {
  std::vector<mn::Routine<>> routines;
  routines.push_back(Yield(mn::WaitForFrames(2), "slow"));
  routines.push_back(Yield(nullptr, "fast"));
  SUBCASE("all") {
    scene.StartCoroutine(Await(mn::WhenAll(std::move(routines)), "all"));
    CHECK(Play(3) == "1:fast 2:slow 2:all");
  }
  SUBCASE("any") {
    std::size_t winner = 0;
    scene.StartCoroutine(Store(mn::WhenAny(routines), &winner));
    CHECK(Play(3) == "1:fast");
    CHECK(winner == 1);
  }
}

TEST_CASE_FIXTURE(World, "branches resume left to right in their coroutine's place") {
  scene.StartCoroutine(Loop("before"));
  scene.StartCoroutine(Await(mn::WhenAll(SplitLater(), Loop("right")), "never"));
  scene.StartCoroutine(Loop("after"));
  Play(1);
  CHECK(Play(1) == "2:before 2:left 1 2:left 2 2:right 2:after");
}

TEST_CASE_FIXTURE(World, "the first exception stops the other branches, left to right") {
  scene.StartCoroutine(Await(mn::WhenAll(Work("a", 5), Fail("b", 1), Work("c", 5)), "never"));
  scene.StartCoroutine(Await(mn::WhenAny(Work("d", 5), Fail("e", 2)), "never"));
  CHECK(Play(6) == "1:~b 1:~a 1:~c 1:caught b 2:~e 2:~d 2:caught e");
}

TEST_CASE_FIXTURE(World, "once a group is decided the rest never begin") {
  scene.StartCoroutine(Await(mn::WhenAny(Work("a", 5), Say("b"), Say("never")), "any"));
  scene.StartCoroutine(Yield(mn::WhenAll(Fail("c", 0), Say("never")), "never"));
  CHECK(Play(1) == "0:b 0:~a 0:any 0:~c 1:caught c");
}

TEST_CASE_FIXTURE(World, "WhenAny stops the losers first, but not a coroutine behind a handle") {
  const auto background = scene.StartCoroutine(Work("background", 3));
  std::size_t winner = 0;
  const auto race = scene.StartCoroutine(
      Store(mn::WhenAny(background, Work("loser", 9), mn::WhenAll(nullptr, UntilFrame{2})), &winner));
  scene.StartCoroutine(Yield(race, "decided"));
  CHECK(Play(3) == "2:~loser 2:decided 3:background 3:~background");
  CHECK(winner == 2);
}

TEST_CASE_FIXTURE(World, "to a group a failed handle is simply over") {
  scene.StartCoroutine(Await(mn::WhenAll(scene.StartCoroutine(Fail("a", 1))), "over"));
  CHECK(Play(1) == "1:~a 1:Fail!a 1:over");
}

TEST_CASE_FIXTURE(World, "an empty WhenAny, and an empty routine in a group, throw at the wait") {
  scene.StartCoroutine(Await(mn::WhenAny(std::vector<mn::Routine<>>()), "never"));
  CHECK(Play(0) == "0:caught WhenAny needs at least one wait");
  scene.StartCoroutine(Await(mn::WhenAll(Work("a", 1), mn::Routine<>()), "never"));
  CHECK(Play(1) == "0:~a 0:caught cannot wait on an empty Routine: each runs only once");
}

TEST_CASE_FIXTURE(World, "WithTimeout gives the result, or nothing once it has stopped the routine") {
  std::optional<int> quick;
  std::optional<int> slow = -1;
  bool tied = false;
  bool endless = true;
  scene.StartCoroutine(Store(mn::WithTimeout(Work("quick", 1), 0.5), &quick));
  scene.StartCoroutine(Store(mn::WithTimeout(Work("slow", 3), 0.5), &slow));
  scene.StartCoroutine(Store(mn::WithTimeout(Yield(mn::WaitForSeconds(0.5), "tied"), 0.5), &tied));
  scene.StartCoroutine(Store(mn::WithTimeout(Loop("never"), 0), &endless));
  scene.StartCoroutine(Await(mn::WithTimeout(Fail("failing", 3), 9), "never"));
  CHECK(Play(3) == "1:quick 1:~quick 2:~slow 2:tied 3:~failing 3:caught failing");
  CHECK(quick.value_or(0) == 1);
  CHECK_FALSE(slow.has_value());
  CHECK(tied);
  CHECK_FALSE(endless);
}
