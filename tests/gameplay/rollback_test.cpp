// What a snapshot has of owners, pauses, events, results and closures.
#include <memory>
#include <optional>
#include <vector>

#include "../scheduler/world.hpp"

namespace {

MN_GENERATOR mn::Routine<> Receive(mn::Event<int>& hits) {
  for (;;) Log(std::to_string(co_await hits));
}

MN_GENERATOR mn::Routine<> Menu(mn::Owner& world) {
  const mn::ScopedPause pause{world};
  co_yield mn::WaitForFrames(2);
}

MN_GENERATOR mn::Routine<> WithOwnEvent() {
  mn::Event<int> hits;
  mn::StartCoroutine(Receive(hits));
  co_yield mn::WaitForEndOfFrame();
  hits.Fire(1);
  hits.Fire(2);
  co_yield mn::WaitForFrames(2);
}

MN_GENERATOR mn::Routine<std::vector<int>> Numbers(int frames) {
  co_yield mn::WaitForFrames(frames);
  co_return std::vector<int>(3, frames);
}

MN_GENERATOR mn::Routine<> Gather() {
  std::vector<mn::Routine<std::vector<int>>> parts;
  for (const int frames : {1, 3}) parts.push_back(Numbers(frames));
  std::vector<int> cells{0};
  const auto [single, list, tweened] =
      co_await mn::WhenAll(Numbers(1), mn::WhenAll(std::move(parts)),
                           mn::Tween(1, [cell = cells.data()](double /*t*/) { ++*cell; }));
  Log(std::to_string(single[2] + list[0][2] + list[1][2]) + "/" + std::to_string(cells[0]));
}

MN_GENERATOR mn::Routine<std::unique_ptr<int>> Box(int frames) {
  co_yield mn::WaitForFrames(frames);
  co_return std::make_unique<int>(frames);
}

MN_GENERATOR mn::Routine<> Unbox() {
  const int number = *co_await mn::StartCoroutine(Box(1));
  co_await mn::WhenAll(Box(2), mn::WaitForFrames(3));
  Log(std::to_string(number));
}

MN_GENERATOR mn::Routine<> LogNext(mn::Event<int>& hits) { Log(std::to_string(co_await hits)); }

MN_GENERATOR mn::Routine<> YieldChildren(mn::Event<int>& hits) {
  for (;;) co_yield LogNext(hits);
}

MN_GENERATOR mn::Routine<> LogWinner(mn::Completion<> left, mn::Completion<> right) {
  Log(std::to_string(co_await mn::WhenAny(left, right)));
}

MN_GENERATOR mn::Routine<> FireCell(mn::Event<int*>& chosen) {
  std::vector<int> cells{1, 2};
  chosen.Fire(cells.data());
  co_yield mn::WaitForFrames(2);
}

struct Fixture : World {
  /// Plays on twice from here.
  std::string Replayed(int frames) {
    const mn::Snapshot snapshot = scene.TakeSnapshot();
    const std::string first = Play(frames);
    scene.Restore(snapshot);
    CHECK(Play(frames) == first);
    return first;
  }
};

}  // namespace

TEST_CASE_FIXTURE(Fixture, "a restore brings back an id with its parent, name, clock, pause and events") {
  mn::Owner world{scene};
  const mn::OwnerId orc = scene.CreateOwner();
  scene[orc].SetParent(&world);
  scene[orc].SetName("orc");
  world.SetTimeScale(0.5);
  scene[orc].StartCoroutine(Await(mn::WaitForSeconds(0.25), "woke"));
  scene[orc].StartCoroutine(Receive(scene[orc].GetEvent<int>()));
  scene[orc].PauseFor(0.5);
  scene[orc].GetEvent<int>().Fire(7);
  const mn::Snapshot snapshot = scene.TakeSnapshot();

  scene.DestroyOwner(orc);
  world.SetTimeScale(3);
  const mn::OwnerId heir = scene.CreateOwner();
  mn::Owner later{scene};
  later.SetParent(heir);
  scene[heir].Pause();
  Play(2);
  scene.Restore(snapshot);
  CHECK_FALSE(scene.Exists(heir));
  CHECK_FALSE(later.IsPaused());
  CHECK(scene[orc].Name() == "orc");
  CHECK(Replayed(4) == "2:7 3:woke");
}

TEST_CASE_FIXTURE(Fixture,
                  "a restore needs the events that were waited on, and the parents of what it keeps") {
  std::optional<mn::Event<int>> event(std::in_place);
  std::optional<mn::Owner> owner(std::in_place, scene);
  SUBCASE("an event") { scene.StartCoroutine(Receive(*event)); }
  SUBCASE("an owner's event") { scene.StartCoroutine(Receive(owner->GetEvent<int>())); }
  SUBCASE("a parent") { scene[scene.CreateOwner()].SetParent(&*owner); }
  const mn::Snapshot snapshot = scene.TakeSnapshot();
  event.reset();
  owner.reset();
  CHECK_THROWS_AS(scene.Restore(snapshot), mn::InvalidOperation);
}

TEST_CASE_FIXTURE(Fixture, "a destroyed behaviour comes back with its children and its events") {
  struct Orc : mn::Behaviour {};
  Orc& orc = scene.Add<Orc>();
  mn::Owner axe{scene};
  axe.SetParent(&orc);
  const auto listener = scene.StartCoroutine(Receive(orc.GetEvent<int>()));
  orc.Pause();
  const mn::Snapshot snapshot = scene.TakeSnapshot();
  scene.Destroy(orc);
  CHECK(listener.IsDone());
  CHECK_FALSE(axe.IsPaused());
  scene.Restore(snapshot);
  CHECK(axe.IsPaused());
  orc.GetEvent<int>().Fire(3);
  CHECK(Play(1) == "1:3");
}

TEST_CASE_FIXTURE(Fixture, "a scoped pause in a frame is rolled back, and its saved copy holds nothing") {
  mn::Owner world{scene};
  world.StartCoroutine(Loop("step"));
  const mn::Snapshot before = scene.TakeSnapshot();
  scene.StartCoroutine(Menu(world));
  CHECK(Replayed(3) == "3:step");
  scene.StartCoroutine(Menu(world));
  scene.Restore(before);
  CHECK(Play(1) == "1:step");
}

TEST_CASE_FIXTURE(Fixture,
                  "a scoped pause of the game's own holds for as long as it lives, through restores") {
  mn::Owner world{scene};
  const mn::Coroutine<> bird = scene.StartCoroutine(Loop("bird"));
  world.StartCoroutine(Loop("step"));
  const mn::Snapshot running = scene.TakeSnapshot();
  mn::Snapshot paused;
  {
    const mn::ScopedPause menu{world};
    const mn::ScopedPause cage{bird};
    scene.Restore(running);
    CHECK(Play(1).empty());
    paused = scene.TakeSnapshot();
  }
  scene.Restore(paused);
  CHECK(Play(1) == "2:bird 2:step");
}

TEST_CASE_FIXTURE(Fixture, "an event that is a local keeps the values that are on their way") {
  scene.StartCoroutine(WithOwnEvent());
  Play(1);
  CHECK(Replayed(3) == "2:1 2:2");
  CHECK(scene.Count() == 0);
}

TEST_CASE_FIXTURE(Fixture, "a snapshot shares a completion") {
  const mn::Completion<int> job;
  scene.StartCoroutine(Await(job, "done"));
  const mn::Snapshot snapshot = scene.TakeSnapshot();
  CHECK(Replayed(2).empty());
  job.Complete(1);
  CHECK(Play(1) == "3:done");
  scene.Restore(snapshot);
  CHECK(Play(1) == "1:done");
}

TEST_CASE_FIXTURE(Fixture, "the results that a WhenAll has gathered are saved") {
  scene.StartCoroutine(Gather());
  Play(2);
  CHECK(Replayed(3) == "4:5/5");
}

TEST_CASE_FIXTURE(Fixture, "a result that cannot be copied refuses a snapshot only while it is kept") {
  scene.StartCoroutine(Unbox());
  const mn::Snapshot withHandle = scene.TakeSnapshot();
  CHECK(Replayed(1).empty());
  CHECK(Replayed(2).empty());
  CHECK_THROWS_AS(static_cast<void>(scene.TakeSnapshot()), mn::NotCopyable);
  CHECK(Play(1) == "4:1");
}

TEST_CASE_FIXTURE(Fixture, "a started closure is rolled back with its coroutine") {
  scene.StartCoroutine([word = std::string(20, 'a'), left = 3]() mutable MN_GENERATOR -> mn::Routine<> {
    while (left-- > 0) {
      word += 'b';
      co_yield nullptr;
    }
    Log(word.substr(19));
  });
  Play(1);
  CHECK(Replayed(3) == "3:abbb");
}

TEST_CASE_FIXTURE(Fixture,
                  "a started closure may loop over what it has captured, and hold what it never names") {
  const std::vector<std::string> lines{"a", "b", "c"};
  const auto token = std::make_shared<int>();
  const auto say = [prefix = std::string(20, '-')](const std::string& line) {
    Log(prefix.substr(19) + line);
  };
  SUBCASE("explicit captures") {
    scene.StartCoroutine([token, lines, say]() MN_GENERATOR -> mn::Routine<> {
      for (const std::string& line : lines) {
        co_yield nullptr;
        say(line);
      }
    });
  }
  SUBCASE("implicit ones, behind a lock") {
    scene.StartCoroutine(Await(mn::WaitForFrames(1), "-a"), mn::Lock("mouth"));
    scene.StartCoroutine(
        [=]() MN_GENERATOR -> mn::Routine<> {
          for (auto line = lines.begin() + 1; line != lines.end(); ++line) {
            co_yield nullptr;
            say(*line);
          }
        },
        mn::Lock("mouth"));
  }
  CHECK(Replayed(1) == "1:-a");
  CHECK(Replayed(3) == "2:-b 3:-c");
  CHECK(token.use_count() == 1);
}

TEST_CASE_FIXTURE(Fixture,
                  "a closure that cannot be copied refuses a snapshot, and one of its size does not") {
  const auto keepsBoxes = [boxes = std::vector<std::unique_ptr<int>>(1)]() MN_GENERATOR -> mn::Routine<> {
    co_yield mn::WaitForFrames(static_cast<int>(boxes.size()));
  };
  scene.StartCoroutine([numbers = std::vector<int>(2)]() MN_GENERATOR -> mn::Routine<> {
    co_yield nullptr;
    Log(std::to_string(numbers.size()));
  });
  CHECK(Replayed(1) == "1:2");
  scene.StartCoroutine([box = std::make_unique<int>()]() MN_GENERATOR -> mn::Routine<> { co_yield nullptr; });
  CHECK_THROWS_AS(static_cast<void>(scene.TakeSnapshot()), mn::NotCopyable);
  Play(1);
  scene.StartCoroutine(keepsBoxes());
  CHECK(Replayed(1).empty());
}

TEST_CASE_FIXTURE(Fixture, "a closure that only calls another is not taken for that one") {
  const auto inner = [word = std::string("a")]() MN_GENERATOR -> mn::Routine<> {
    co_yield nullptr;
    Log(word);
  };
  scene.StartCoroutine([inner, more = std::make_shared<int>()] { return inner(); });
  CHECK_THROWS_AS(static_cast<void>(scene.TakeSnapshot()), mn::NotCopyable);
  CHECK(Play(1) == "1:a");
}

TEST_CASE_FIXTURE(Fixture, "of two completions, the one that was done first wins in every replay") {
  const mn::Completion<> left;
  const mn::Completion<> right;
  scene.StartCoroutine(LogWinner(left, right));
  scene.StartCoroutine(LogWinner(right, right));
  right.Complete();
  left.Complete();
  CHECK(Replayed(1) == "1:1 1:0");
}

TEST_CASE_FIXTURE(Fixture,
                  "the values that a coroutine has still to see are saved, also of a destroyed event") {
  auto hits = std::make_unique<mn::Event<int>>();
  scene.StartCoroutine(YieldChildren(*hits));
  for (const int hit : {1, 2, 3, 4}) hits->Fire(hit);
  CHECK(Replayed(1) == "1:1 1:2");
  hits.reset();
  CHECK(Replayed(4) == "2:3 3:4");
  CHECK(scene.Count() == 0);
}

TEST_CASE_FIXTURE(Fixture, "a value on its way that points into a local's memory refuses a snapshot") {
  mn::Event<int*> chosen;
  scene.StartCoroutine(Await<mn::Event<int*>&>(chosen, "chosen"));
  scene.StartCoroutine(FireCell(chosen));
  CHECK_THROWS_AS(static_cast<void>(scene.TakeSnapshot()), mn::NotCopyable);
  CHECK(Play(1) == "1:chosen");
  CHECK(Replayed(1).empty());
}

TEST_CASE_FIXTURE(Fixture, "children leave a destroyed parent in the same order in a replay") {
  struct Part : mn::Behaviour {
    explicit Part(const char* given) : name(given) {}
    void OnEnable() override { Log(name); }
    const char* name;
  };
  const mn::OwnerId body = scene.CreateOwner();
  Part& arm = scene.Add<Part>("arm");
  Part& leg = scene.Add<Part>("leg");
  leg.SetParent(body);
  arm.SetParent(body);
  scene[body].SetActive(false);
  Play(1);
  const mn::Snapshot snapshot = scene.TakeSnapshot();
  for (int run = 0; run < 2; ++run) {
    scene.DestroyOwner(body);
    CHECK(Play(0) == "1:leg 1:arm");
    scene.Restore(snapshot);
  }
}

TEST_CASE_FIXTURE(Fixture,
                  "a scoped pause on an id that was rolled back holds when the replay makes it again") {
  const mn::Snapshot before = scene.TakeSnapshot();
  const mn::OwnerId orc = scene.CreateOwner();
  const mn::ScopedPause frozen{scene[orc]};
  scene.Restore(before);
  CHECK(scene.CreateOwner() == orc);
  CHECK(scene[orc].IsPaused());
}

TEST_CASE_FIXTURE(Fixture, "a destroyed behaviour that is still to be deleted takes no children") {
  struct Orc : mn::Behaviour {};
  Orc& orc = scene.Add<Orc>();
  mn::Owner axe{scene};
  const mn::Snapshot snapshot = scene.TakeSnapshot();
  scene.BeginFrame(1);
  scene.Destroy(orc);
  CHECK_THROWS_AS(axe.SetParent(&orc), mn::InvalidOperation);
  scene.RunUpdate();
  scene.EndFrame();
  scene.Restore(snapshot);
  CHECK_NOTHROW(axe.SetParent(&orc));
}
