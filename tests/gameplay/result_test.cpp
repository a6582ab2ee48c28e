// What handles, groups and tweens give.
#include <cmath>
#include <future>
#include <memory>
#include <vector>

#include "../scheduler/world.hpp"

namespace {

using Boxes = std::vector<std::unique_ptr<int>>;

struct Answer {
  int frame;
  bool IsDone() const { return Frame() >= frame; }
  std::string GetResult() const { return "at " + std::to_string(frame); }
};

MN_GENERATOR mn::Routine<Boxes> Pack() {
  co_yield nullptr;
  co_return Boxes(2);
}

template <class R>
MN_GENERATOR mn::Routine<> TakeFrom(mn::Coroutine<R> handle, R* result) {
  *result = co_await std::move(handle);
}

MN_GENERATOR mn::Routine<int&> Choose(int& place) { co_return place; }

MN_GENERATOR mn::Routine<> Steps(const char* name) {
  const Local local{name};
  for (;;) {
    co_await Work(name, 1);
    Log("between");
  }
}

MN_GENERATOR mn::Routine<> AllTwice(mn::Event<int>& event) {
  auto both = mn::WhenAll(event, nullptr);
  for (int round = 0; round < 2; round++) Log(std::to_string(std::get<0>(co_await both)));
}

}  // namespace

TEST_CASE_FIXTURE(World, "the only handle gives up its result, and any other copies it or throws") {
  Boxes boxes;
  Boxes shared;
  int number = 0;
  const auto kept = scene.StartCoroutine(Pack());
  const auto counted = scene.StartCoroutine(Work("count", 1));
  scene.StartCoroutine(TakeFrom(scene.StartCoroutine(Pack()), &boxes));
  scene.StartCoroutine(TakeFrom(kept, &shared));
  scene.StartCoroutine(TakeFrom(counted, &number));
  CHECK(Play(1) ==
        "1:TakeFrom!the result cannot be copied, and another handle still has it 1:count 1:~count");
  CHECK(boxes.size() == 2);
  CHECK(kept.Value().size() == 2);
  CHECK(number + counted.Value() == 2);
}

TEST_CASE_FIXTURE(World, "a custom wait gives its result, alone and in groups within groups") {
  std::string alone;
  std::tuple<std::variant<int, std::string>, std::size_t, std::optional<int>, bool> nested;
  scene.StartCoroutine(Store(Answer{1}, &alone));
  scene.StartCoroutine(
      Store(mn::WhenAll(mn::Race(Work("slow", 9), Answer{2}), mn::WhenAny(UntilFrame{9}, Work("any", 1)),
                        mn::WithTimeout(Work("quick", 3), 9), mn::WithTimeout(UntilFrame{9}, 1)),
            &nested));
  Play(4);
  CHECK(alone == "at 1");
  CHECK(nested == decltype(nested){"at 2", 1, 3, false});
}

TEST_CASE_FIXTURE(World, "a race of races gives each one's winner") {
  std::variant<std::monostate, std::variant<int, std::monostate, int>> result;
  scene.StartCoroutine(
      Store(mn::Race(UntilFrame{9}, mn::Race(Work("a", 5), UntilFrame{9}, Work("b", 2))), &result));
  Play(2);
  CHECK(std::get<2>(std::get<1>(result)) == 2);
}

TEST_CASE_FIXTURE(World, "WhenAll leaves handles and futures alone, and moves the rest") {
  std::promise<int> promise;
  std::future<int> future = promise.get_future();
  promise.set_value(6);
  std::tuple<std::monostate, std::monostate, Boxes> result;
  scene.StartCoroutine(Store(mn::WhenAll(scene.StartCoroutine(Fail("oops", 1)), future, Pack()), &result));
  Play(1);
  CHECK(std::get<2>(result).size() == 2);
  CHECK(future.get() == 6);
  static_assert(
      std::is_void_v<mn::detail::AwaitResult<decltype(mn::WhenAll(mn::WaitForSeconds(1), Say("")))>>);
}

TEST_CASE_FIXTURE(World, "WhenAll passes on a reference, gives an empty list, and can be awaited again") {
  int place = 0;
  std::tuple<int> chosen{1};
  std::vector<int> none{1};
  mn::Event<int> event;
  scene.StartCoroutine(Store(mn::WhenAll(Choose(place)), &chosen));
  scene.StartCoroutine(Store(mn::WhenAll(std::vector<mn::Routine<int>>()), &none));
  scene.StartCoroutine(AllTwice(event));
  event.Fire(1);
  Play(0);
  CHECK(Play(1) == "1:1");
  event.Fire(2);
  CHECK(Play(1) == "2:2");
  CHECK(std::get<0>(chosen) == 0);
  CHECK(none.empty());
}

TEST_CASE_FIXTURE(World, "an event that fires before the frame of its timeout is in time") {
  mn::Event<int> event;
  std::optional<int> result;
  scene.StartCoroutine(Store(mn::WithTimeout(event, 0.5), &result));
  Play(1);
  event.Fire(8);
  Play(1);
  CHECK(result == 8);
}

TEST_CASE_FIXTURE(World, "CancelIf is asked before the start, before each step, and during a sleep") {
  bool isStunned = false;
  const auto stunned = [&] { return isStunned; };
  std::optional<int> finished;
  scene.StartCoroutine(Store(mn::CancelIf(Work("done", 1), stunned), &finished));
  scene.StartCoroutine(Await(mn::CancelIf(Say("never"), [] { return true; }), "unstarted"));
  scene.StartCoroutine(After(mn::WaitForFrames(2), [&] { isStunned = true; }));
  scene.StartCoroutine(Await(mn::CancelIf(Work("sleep", 9), stunned), "woken"));
  scene.StartCoroutine(Await(mn::CancelIf(mn::Routine<>(Steps("step")), stunned), "cut"));
  CHECK(Play(3) ==
        "0:unstarted 1:done 1:~done 1:step 1:~step 1:between 2:~step 2:~step 2:cut 2:~sleep 2:woken");
  CHECK(finished == 1);
}

TEST_CASE_FIXTURE(World, "a routine takes no step after its own child has met the condition") {
  scene.StartCoroutine(Await(mn::CancelIf(Await(mn::CancelIf(Steps("step"), [] { return false; }), "never"),
                                          [this] { return !trace.empty(); }),
                             "cut"));
  CHECK(Play(2) == "1:step 1:~step 1:~step 1:cut");
}

TEST_CASE_FIXTURE(World, "what the condition of CancelIf throws is thrown at the wait") {
  const auto fails = [] { return Frame() == 2 ? throw std::runtime_error("odd") : false; };
  scene.StartCoroutine(Await(mn::CancelIf(Loop("step"), fails), "never"));
  CHECK(Play(3) == "1:step 2:caught odd");
}

TEST_CASE_FIXTURE(World, "a tween follows its owner's time, and stands still in a pause") {
  mn::Owner slow{scene};
  slow.SetTimeScale(0.5);
  slow.StartCoroutine(Await(
      mn::Tween(0.5, [](double t) { Log(std::to_string(std::lround(16 * t))); }, mn::ease::InQuad), "done"));
  CHECK(Play(2) == "0:0 1:1 2:4");
  slow.PauseFor(0.75);
  CHECK(Play(9) == "5:9 6:16 6:done");
  CHECK_THROWS_AS(static_cast<void>(mn::Tween(std::nan(""), [](double /*t*/) {})), mn::InvalidOperation);
}

TEST_CASE_FIXTURE(World, "a tween takes as many frames as a timer") {
  scene.StartCoroutine(Await(mn::WaitForSeconds(0.7F), "timer"));
  scene.StartCoroutine(Await(mn::Tween(0.7F, [](double /*t*/) {}), "tween"));
  CHECK(Play(50, 1.0F / 60) == "42:timer 42:tween");
}

TEST_CASE("each easing curve runs from 0 to 1 with no jump") {
  using namespace mn::ease;
  for (const auto curve :
       {Linear,    InSine,    OutSine,    InOutSine,    InQuad,    OutQuad,    InOutQuad,
        InCubic,   OutCubic,  InOutCubic, InQuart,      OutQuart,  InOutQuart, InExpo,
        OutExpo,   InOutExpo, InCirc,     OutCirc,      InOutCirc, InBack,     OutBack,
        InOutBack, InElastic, OutElastic, InOutElastic, InBounce,  OutBounce,  InOutBounce}) {
    CHECK(curve(0) == 0);
    CHECK(curve(1) == 1);
    double jump = 0;
    for (int step = 0; step < 1000; step++)
      jump = std::fmax(jump, std::abs(curve((step + 1) / 1000.0) - curve(step / 1000.0)));
    CHECK(jump < 0.05);
  }
  CHECK(OutQuad(0.5) == 0.75);
  CHECK(InOutCubic(0.25) == 0.0625);
  CHECK(OutBounce(1 / 2.75) == doctest::Approx(1));
}
