// Events and completions.
#include <memory>
#include <optional>

#include "../scheduler/world.hpp"

namespace {

using Hits = mn::Event<int>;

void LogNumber(int number) { Log(std::to_string(number)); }

MN_GENERATOR mn::Routine<> Receive(Hits& hits) {
  const Local local{"receiver"};
  for (;;) LogNumber(co_await hits);
}

MN_GENERATOR mn::Routine<int> Next(Hits& hits) { co_return co_await hits; }

MN_GENERATOR mn::Routine<> ReceiveThroughChildren(Hits& hits) {
  for (;;) LogNumber(co_await Next(hits));
}

MN_GENERATOR mn::Routine<> ReceiveAndRest(Hits& hits) {
  for (;;) {
    LogNumber(co_await hits);
    co_yield nullptr;
  }
}

MN_GENERATOR mn::Routine<> ReceiveEither(Hits& hits, mn::Event<std::string>& words) {
  for (;;) {
    const auto first = co_await mn::Race(hits, words, mn::WaitForFrames(2));
    Log(first.index() == 0   ? std::to_string(std::get<0>(first))
        : first.index() == 1 ? std::get<1>(first)
                             : "idle");
  }
}

MN_GENERATOR mn::Routine<> Count(Hits& hits) {
  for (;;) {
    co_yield hits;
    Log("hit");
  }
}

MN_GENERATOR mn::Routine<> LogNext(Hits& hits) { LogNumber(co_await hits); }

MN_GENERATOR mn::Routine<> YieldChildren(Hits& hits) {
  for (;;) co_yield LogNext(hits);
}

MN_GENERATOR mn::Routine<> YieldEither(Hits& first, Hits& second) {
  for (;;) {
    co_yield mn::WhenAny(first, second);
    Log("one");
  }
}

MN_GENERATOR mn::Routine<> ReceiveAndYieldOther(Hits& hits) {
  for (;;) {
    co_await LogNext(hits);
    co_yield Say("rest");
  }
}

MN_GENERATOR mn::Routine<> Follow(std::optional<Hits>& target) {
  for (;;) LogNumber(co_await *target);
}

MN_GENERATOR mn::Routine<> FollowOwner(mn::Scheduler& scheduler, const mn::OwnerId& target) {
  for (;;) LogNumber(co_await scheduler[target].GetEvent<int>());
}

}  // namespace

TEST_CASE_FIXTURE(World, "each waiter gets every value, in its own turn") {
  Hits hits;
  scene.StartCoroutine(Receive(hits));
  hits.Fire(1);
  scene.StartCoroutine(ReceiveThroughChildren(hits));
  hits.Fire(2);
  hits.Fire(3);
  CHECK(Play(2) == "1:1 1:2 1:3 1:2 1:3");
}

TEST_CASE_FIXTURE(World, "two branches of one coroutine each get every value") {
  Hits hits;
  scene.StartCoroutine(Await(mn::WhenAll(Receive(hits), Receive(hits)), "never"));
  hits.Fire(1);
  hits.Fire(2);
  CHECK(Play(1) == "1:1 1:2 1:1 1:2");
}

TEST_CASE_FIXTURE(World, "a suspension on anything else lets go of the values in between") {
  Hits hits;
  scene.StartCoroutine(ReceiveAndRest(hits));
  hits.Fire(1);
  hits.Fire(2);
  CHECK(Play(2) == "1:1");
  hits.Fire(3);
  CHECK(Play(1) == "3:3");
}

TEST_CASE_FIXTURE(World, "a loop round a race misses nothing that its losers were sent") {
  Hits hits;
  mn::Event<std::string> words;
  scene.StartCoroutine(ReceiveEither(hits, words));
  words.Fire("a");
  hits.Fire(1);
  words.Fire("b");
  hits.Fire(2);
  CHECK(Play(2) == "1:a 1:1 1:2 1:b");
  scene.BeginFrame(0.25);
  hits.Fire(3);
  scene.RunUpdate();
  scene.EndFrame();
  CHECK(Play(0) == "3:idle 3:3");
  scene.StopAllCoroutines();
}

TEST_CASE_FIXTURE(World, "co_yield takes one value a frame, and a pause keeps them") {
  Hits hits;
  const mn::Coroutine<> counting = scene.StartCoroutine(Count(hits));
  counting.Pause();
  for (const int hit : {1, 2, 3}) hits.Fire(hit);
  CHECK(Play(1).empty());
  counting.Resume();
  CHECK(Play(4) == "2:hit 3:hit 4:hit");
}

TEST_CASE_FIXTURE(World,
                  "the frame that co_yield waits after a child or a group has read at once loses no value") {
  Hits hits;
  Hits misses;
  std::string expected;
  SUBCASE("a child") {
    scene.StartCoroutine(YieldChildren(hits));
    expected = "1:1 1:2 2:3 3:4";
  }
  SUBCASE("a group") {
    scene.StartCoroutine(YieldEither(hits, misses));
    expected = "1:one 2:one 3:one 4:one 5:one";
  }
  SUBCASE("but one that has read nothing does") {
    scene.StartCoroutine(ReceiveAndYieldOther(hits));
    expected = "1:1 1:rest";
  }
  for (const int hit : {1, 2, 3, 4}) hits.Fire(hit);
  misses.Fire(0);
  CHECK(Play(7) == expected);
}

TEST_CASE_FIXTURE(World, "a value is kept only while someone has still to see it") {
  const auto token = std::make_shared<int>();
  mn::Event<std::shared_ptr<int>> event;
  event.Fire(token);
  CHECK(token.use_count() == 1);
  scene.StartCoroutine(Yield<decltype(event)&>(event, "seen"));
  const mn::Coroutine<> stopped = scene.StartCoroutine(Await<decltype(event)&>(event, "never"));
  event.Fire(token);
  event.Fire(token);
  stopped.Stop();
  CHECK(token.use_count() == 3);
  CHECK(Play(1) == "1:seen");
  CHECK(token.use_count() == 1);
}

TEST_CASE_FIXTURE(World, "a destroyed event stops only those that nothing else can wake") {
  std::optional<Hits> first(std::in_place);
  std::optional<Hits> second(std::in_place);
  std::size_t winner = 0;
  scene.StartCoroutine(Receive(*first));
  const auto both = scene.StartCoroutine(Await(mn::Race(*first, Next(*second)), "never"));
  const auto all = scene.StartCoroutine(Await(mn::WhenAll(*first, UntilFrame{9}), "never"));
  scene.StartCoroutine(Store(mn::WhenAny(*first, mn::WaitForFrames(2)), &winner));
  first.reset();
  CHECK(Play(1) == "0:~receiver");
  CHECK(all.Status() == mn::Status::Stopped);
  CHECK(both.Status() == mn::Status::Running);
  second.reset();
  CHECK(both.Status() == mn::Status::Stopped);
  Play(1);
  CHECK(winner == 1);
}

TEST_CASE_FIXTURE(World, "the last value of an event arrives after the event has gone") {
  auto died = std::make_unique<Hits>();
  const mn::Coroutine<int> waiter = scene.StartCoroutine(Next(*died));
  died->Fire(7);
  died.reset();
  Play(1);
  CHECK(waiter.Value() == 7);
}

TEST_CASE_FIXTURE(World, "a loop gets what a destroyed event had fired, and is then stopped") {
  auto hits = std::make_unique<Hits>();
  mn::Event<std::string> words;
  scene.StartCoroutine(Receive(*hits));
  const auto racing = scene.StartCoroutine(ReceiveEither(*hits, words));
  hits->Fire(1);
  hits->Fire(2);
  hits.reset();
  CHECK(Play(5) == "1:1 1:2 1:~receiver 1:1 1:2 3:idle 5:idle");
  words.Fire("a");
  CHECK(Play(1) == "6:a");
  racing.Stop();
}

TEST_CASE_FIXTURE(World, "a new event at the address of a destroyed one is alive") {
  std::optional<Hits> target(std::in_place);
  scene.StartCoroutine(Follow(target));
  target->Fire(1);
  target.emplace();
  CHECK(Play(1) == "1:1");
  target->Fire(2);
  CHECK(Play(1) == "2:2");
}

TEST_CASE_FIXTURE(World,
                  "a loop on a destroyed owner's event does not go over to the owner that gets its row") {
  mn::OwnerId target = scene.CreateOwner();
  scene.StartCoroutine(Receive(scene[target].GetEvent<int>()));
  scene.StartCoroutine(FollowOwner(scene, target));
  scene[target].GetEvent<int>().Fire(1);
  scene[target].GetEvent<int>().Fire(2);
  scene.DestroyOwner(target);
  target = scene.CreateOwner();
  scene[target].GetEvent<int>().Fire(0);
  CHECK(Play(1) == "1:1 1:2 1:~receiver 1:1");
  scene[target].GetEvent<int>().Fire(3);
  CHECK(Play(1) == "2:3");
  scene.StopAllCoroutines();
}

TEST_CASE_FIXTURE(World, "an owner has an event for each type, which ends with it") {
  const mn::OwnerId orc = scene.CreateOwner();
  const mn::OwnerId elf = scene.CreateOwner();
  scene.StartCoroutine(Receive(scene[orc].GetEvent<int>()));
  scene[elf].GetEvent<int>().Fire(1);
  scene[orc].GetEvent<unsigned>().Fire(2);
  scene[orc].GetEvent<int>().Fire(3);
  CHECK(Play(1) == "1:3");
  scene.DestroyOwner(orc);
  scene.StartCoroutine(Receive(scene[orc].GetEvent<int>()));
  CHECK(Play(0) == "1:~receiver 1:~receiver");
  CHECK(scene.Count() == 0);
}

TEST_CASE_FIXTURE(World, "an event serves several schedulers") {
  mn::Scheduler other;
  mn::Owner orc{scene};
  const auto here = scene.StartCoroutine(Next(orc.GetEvent<int>()));
  const auto there = other.StartCoroutine(Next(orc.GetEvent<int>()));
  orc.GetEvent<int>().Fire(4);
  Play(1);
  other.Tick(1);
  CHECK(here.Value() + there.Value() == 8);
}

TEST_CASE_FIXTURE(World, "the first outcome of a completion reaches every waiter, early or late") {
  const mn::Completion<std::string> level;
  const mn::Completion<> upload;
  std::string early;
  std::string late;
  scene.StartCoroutine(Store(level, &early));
  scene.StartCoroutine(Await(upload, "never"));
  scene.StartCoroutine(Await(mn::WhenAll(upload, UntilFrame{9}), "never"));
  CHECK_THROWS_AS(upload.Fail(nullptr), mn::InvalidOperation);
  CHECK(level.Complete("caves"));
  CHECK(upload.Fail(std::make_exception_ptr(std::runtime_error("offline"))));
  CHECK_FALSE(upload.Complete());
  scene.StartCoroutine(Store(level, &late));
  CHECK(early.empty());
  CHECK(late == "caves");
  CHECK(Play(1) == "1:caught offline 1:caught offline");
  CHECK(early == "caves");
}

TEST_CASE_FIXTURE(World, "a completion that is done wins its race before the next frame pass") {
  const mn::Completion<> loaded;
  scene.StartCoroutine(Await(mn::WhenAny(Loop("spin"), loaded), "loaded"));
  CHECK(Play(1) == "1:spin");
  loaded.Complete();
  CHECK(Play(1) == "2:loaded");
}

TEST_CASE_FIXTURE(World, "a value that cannot be copied goes to a completion's first waiter") {
  const mn::Completion<std::unique_ptr<int>> job;
  std::unique_ptr<int> taken;
  scene.StartCoroutine(Store(job, &taken));
  scene.StartCoroutine(Await(job, "never"));
  job.Complete(std::make_unique<int>(5));
  CHECK(Play(1) == "1:caught the Completion has failed, or its value has been taken");
  CHECK(*taken == 5);
}

TEST_CASE_FIXTURE(World, "a completion's outcome arrives after the object that was awaited has gone") {
  auto job = std::make_unique<mn::Completion<std::string>>();
  std::string result;
  scene.StartCoroutine(Store<mn::Completion<std::string>&>(*job, &result));
  job->Complete(std::string(40, 'x'));
  *job = {};
  job.reset();
  Play(1);
  CHECK(result == std::string(40, 'x'));
}

TEST_CASE_FIXTURE(World, "a failed completion is thrown by every group that is awaited, early or late") {
  const mn::Completion<int> job;
  for (const bool isLate : {false, true}) {
    scene.StartCoroutine(Await(mn::WhenAny(job, UntilFrame{9}), "never"));
    scene.StartCoroutine(Await(mn::WhenAny(mn::WithTimeout(job, 9)), "never"));
    job.Fail(std::make_exception_ptr(std::runtime_error("lost")));
    CHECK(Play(isLate ? 0 : 1) == "1:caught lost 1:caught lost");
  }
}
