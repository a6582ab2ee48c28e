#include <cmath>

#include "../scheduler/world.hpp"

namespace {

void Stamp(const char* text) { Log(text + std::to_string(mn::Time().frameCount)); }

MN_GENERATOR mn::Routine<> Actor(mn::Signal& cue) {
  co_yield cue;
  Stamp("cue");
  co_yield mn::WaitForFrames(3);
  Stamp("frames");
}

MN_GENERATOR mn::Routine<> Prompt(mn::Signal& cue) {
  co_yield nullptr;
  cue.Fire();
}

MN_GENERATOR mn::Routine<> Cutscene() {
  mn::Signal cue;
  co_yield mn::WaitForSeconds(1);
  Stamp("seconds");
  co_await mn::WhenAll(mn::StartCoroutine(Actor(cue)), Prompt(cue));
  co_yield mn::WaitForSecondsRealtime(0.5);
  co_yield mn::WaitUntilTime(mn::Time().time + 0.5);
  Stamp("until");
  co_yield mn::WaitForFixedUpdate();
  co_yield mn::WaitForEndOfFrame();
  Stamp("end");
  co_await mn::WhenAny(mn::Tween(9, [](double /*t*/) {}), mn::WaitForSeconds(0.5));
  Stamp("race");
  const double end = mn::Time().time + 0.5;
  co_await mn::WaitUntil([end] { return mn::Time().time >= end; });
  Stamp("done");
}

/// Without the scheduler's frame in front of each entry.
std::string Unstamped(const std::string& trace) {
  std::string text;
  for (std::size_t at = trace.find(':'); at != std::string::npos; at = trace.find(':', at + 1))
    text += trace.substr(at, trace.find(' ', at) - at);
  return text;
}

}  // namespace

TEST_CASE("skipping from any frame takes the steps that playing takes, in the same frames") {
  World played;
  played.scene.StartCoroutine(Cutscene());
  const std::string expected = Unstamped(played.Play(30));
  CHECK(expected.find("done") != std::string::npos);
  for (int frames = 0; frames < 18; frames++) {
    World skipped;
    const mn::Coroutine<> cutscene = skipped.scene.StartCoroutine(Cutscene());
    for (int frame = 0; frame < frames; frame++) skipped.scene.Tick(0.25);
    CHECK(cutscene.FastForward(0.25));
    CHECK(Unstamped(skipped.trace) == expected);
    CHECK(skipped.scene.Time().time == 0.25 * frames);
  }
}

TEST_CASE_FIXTURE(World, "nothing else runs in a skip, not even its waiters, and no time scale holds it up") {
  mn::Owner still{scene};
  still.SetTimeScale(0);
  scene.SetTimeScale(0);
  const auto cutscene =
      still.StartCoroutine(After(mn::WaitForSeconds(5), [] { Log(mn::IsSkipping() ? "skips" : "plays"); }));
  scene.StartCoroutine(Await(cutscene, "after"));
  scene.StartCoroutine(Loop("bird"));
  CHECK(cutscene.FastForward());
  CHECK_FALSE(mn::IsSkipping());
  CHECK(Play(1) == "0:skips 1:bird 1:after");
  CHECK(cutscene.FastForward());
}

TEST_CASE_FIXTURE(World, "a skip gives up on a pause, on what only others can do, and after ten minutes") {
  mn::Event<int> key;
  int asked = 0;
  const auto paused = scene.StartCoroutine(Await(nullptr, "paused"));
  const auto listens = scene.StartCoroutine(Await(mn::WhenAll(key, mn::WaitForSeconds(9)), "key"));
  const auto endless =
      scene.StartCoroutine(Await(mn::WaitWhile([&] { return ++asked > 0; }), "never"), mn::Lock("turn"));
  const auto queued = scene.StartCoroutine(Say("never"), mn::Lock("turn"));
  paused.Pause();
  for (const auto& each : {paused, listens, endless, queued}) {
    CHECK_FALSE(each.FastForward(1));
    CHECK_FALSE(each.IsDone());
  }
  CHECK(asked == 601);
  key.Fire(1);
  CHECK(Play(1) == "1:key");
  scene.StopAllCoroutines();
}

TEST_CASE_FIXTURE(World, "a skip needs a time between frames, and a good dt") {
  const auto cutscene = scene.StartCoroutine(Await(mn::WaitForSeconds(9), "never"));
  for (const double bad : {0.0, -1.0, std::nan(""), HUGE_VAL})
    CHECK_THROWS_AS(cutscene.FastForward(bad), mn::InvalidOperation);
  scene.StartCoroutine(After(nullptr, [cutscene] { cutscene.FastForward(); }));
  CHECK(Play(1) == "1:After!FastForward can be called only between frames");
}
