// What a snapshot takes, what it refuses, and what a restore does to all that is around the coroutines.
#include <functional>
#include <memory>
#include <optional>

#include "checks.hpp"

namespace {

struct Fixture {
  Fixture() {
    trace.clear();
    scene.OnError([](std::string_view /*name*/, const std::exception_ptr& /*error*/) {});
  }

  Numbers Play(int frames) {
    trace.clear();
    while (frames-- > 0) scene.Tick(0.25);
    return trace;
  }

  /// Saves before each frame, and then replays from each of those moments, latest first.
  void CheckReplays(int frames) {
    std::vector<mn::Snapshot> snapshots;
    std::vector<Numbers> traces;
    for (int frame = 0; frame < frames; frame++) {
      snapshots.push_back(scene.TakeSnapshot());
      traces.push_back(Play(1));
    }
    REQUIRE(scene.Count() == 0);
    Numbers rest;
    for (int frame = frames; frame-- > 0;) {
      rest.insert(rest.begin(), traces[frame].begin(), traces[frame].end());
      scene.Restore(snapshots[frame]);
      snapshots.pop_back();
      CHECK(Play(frames - frame) == rest);
    }
    CHECK(!rest.empty());
  }

  doctest::String Refusal() {
    return RefusalOf([&] { (void)scene.TakeSnapshot(); });
  }

  static inline Numbers trace;
  mn::Scene scene;
};

void Log(int number) { Fixture::trace.push_back(number); }

MN_GENERATOR mn::Routine<int> Hurt(int& health, int frames) {
  while (frames-- > 0) {
    co_yield nullptr;
    Log(--health);
  }
  co_return health;
}

MN_GENERATOR mn::Routine<> LogAfter(const mn::Signal& signal, int number) {
  co_yield signal;
  Log(number);
}

MN_GENERATOR mn::Enumerator<int> Steps(int& from) {
  for (int i = 0; i < 2; i++) co_yield ++from;
}

struct Fuse {
  int left;
  bool KeepWaiting() { return left-- > 0; }
};

MN_GENERATOR mn::Routine<> IntoBuffers() {
  Numbers healths{10, 20};
  for (int& health : healths) {
    mn::StartCoroutine(Hurt(health, 2));
    co_await mn::WhenAll(Hurt(health, 1), mn::WaitUntil([&] { return health % 10 == 7; }));
    Log(healths[0] + healths[1]);
  }
  std::vector<Fuse> fuses{{2}, {3}};
  co_await mn::WhenAll(fuses);
  for (const int step : Steps(healths[0])) {
    co_yield nullptr;
    Log(step + healths[0] + fuses[1].left);
  }
}

MN_GENERATOR mn::Routine<> HoldsRoutines() {
  int health = 50;
  mn::Routine<int> later = Hurt(health, 1);
  std::vector<mn::Routine<int>> crowd;
  crowd.push_back(Hurt(health, 2));
  crowd.push_back(Hurt(health, 1));
  co_yield nullptr;
  co_await mn::WhenAll(std::move(crowd));
  Log(co_await later);
  Log((co_await mn::WithTimeout(Hurt(health, 9), 0.5)).value_or(-1));
}

MN_GENERATOR mn::Routine<> Poll(std::function<bool()> isOver) { co_await mn::WaitUntil(isOver); }

struct UntilFull {
  explicit UntilFull(Inventory& watched) : inventory(watched) {}
  bool KeepWaiting() const { return ++inventory.At(0) < 3; }
  Inventory& inventory;
};

MN_GENERATOR mn::Routine<> Restock(Inventory& inventory) {
  co_await UntilFull(inventory);
  Log(inventory.At(0));
}

MN_GENERATOR mn::Routine<> HidesAddresses() {
  int polls = 0;
  Inventory inventory({0});
  const std::function<void()> report = [&] { Log(polls + inventory.Size()); };
  co_await Poll([&] { return ++polls > 2; });
  co_await Restock(inventory);
  co_await mn::WaitUntil([&] { return ++inventory.At(0) > 5; });
  co_yield mn::WaitForFrames(inventory.Size());
  report();
}

MN_GENERATOR mn::Routine<> OwnsSignal() {
  mn::Signal go;
  mn::StartCoroutine(LogAfter(go, 1));
  co_yield mn::WaitForFrames(2);
  go.Fire();
  mn::StartCoroutine(LogAfter(go, 2));
  co_yield mn::WaitForFrames(2);
}

MN_GENERATOR mn::Routine<> OwnsHelpers() {
  int health = 9;
  std::vector<mn::ScopedCoroutine> helpers;
  helpers.emplace_back(mn::StartCoroutine(Hurt(health, 99)));
  const mn::Coroutine<int> brief = mn::StartCoroutine(Hurt(health, 1));
  const mn::Finally guard{[&] { Log(-health); }};
  co_yield mn::WaitForFrames(3);
  Log(brief.Value());
}

struct Decrement {
  int& count;
  ~Decrement() { --count; }
};

MN_GENERATOR mn::Routine<> CountsDown() {
  int count = 5;
  const Decrement atEnd{count};
  for (;;) {
    co_yield nullptr;
    Log(count);
  }
}

MN_GENERATOR mn::Routine<> LendsSealed(bool toChild) {
  Vault inventory({9});
  if (toChild) co_await Hurt(inventory.At(0), 1);
  co_yield nullptr;
}

MN_GENERATOR mn::Routine<> LendsSealedToStranger() {
  Vault inventory({9});
  mn::StartCoroutine(Hurt(inventory.At(0), 1));
  co_yield mn::WaitForFrames(2);
}

std::function<bool()> IsOverTest(int& item) {
  return [&item] { return ++item > 1; };
}

MN_GENERATOR mn::Routine<> HidesBuffer() {
  Numbers items{0};
  const std::function<bool()> isOver = IsOverTest(items[0]);
  co_await mn::WaitUntil(isOver);
}

MN_GENERATOR mn::Routine<> Until(std::function<bool()> isOver) {
  while (!isOver()) co_yield nullptr;
}

MN_GENERATOR mn::Routine<> HidesBufferInChild() {
  Numbers items{0};
  co_await Until(IsOverTest(items[0]));
}

MN_GENERATOR mn::Routine<> ShowsBuffer(Numbers& seen) {
  Numbers items{0};
  int& item = items[0];
  const std::function<bool()> isOver = [&] { return ++item > 3; };
  co_await mn::WaitUntil(isOver);
  seen.push_back(items[0]);
}

template <class R>
MN_GENERATOR mn::Routine<R> Give(R result, bool fails = false) {
  co_yield nullptr;
  if (fails) throw std::runtime_error("failed");
  co_return std::move(result);
}

MN_GENERATOR mn::Routine<> HoldsCounted(int& fired) {
  const mn::Finally guard{[&] { fired++; }};
  const Counted counted;
  co_yield mn::WaitForSeconds(99);
}

template <class Action>
MN_GENERATOR mn::Routine<> Do(Action action) {
  co_yield nullptr;
  action();
}

struct Meddler {
  mn::Scheduler* scheduler;
  ~Meddler() {
    const mn::Finally own{[] { Log(7); }};
    scheduler->StopAllCoroutines();
    scheduler->StartCoroutine(Give(1));
  }
};

MN_GENERATOR mn::Routine<> Meddles([[maybe_unused]] std::unique_ptr<mn::Owner> owner) {
  const Meddler meddler{&mn::CurrentScheduler()};
  co_yield mn::WaitForSeconds(99);
}

}  // namespace

TEST_CASE_FIXTURE(Fixture, "children, strangers and waits follow the buffers of locals") {
  scene.StartCoroutine(IntoBuffers());
  CheckReplays(14);
}

TEST_CASE_FIXTURE(Fixture, "routines that have not started are saved") {
  scene.StartCoroutine(HoldsRoutines());
  CheckReplays(8);
}

TEST_CASE_FIXTURE(Fixture, "a local's own address may be kept anywhere") {
  scene.StartCoroutine(HidesAddresses());
  CheckReplays(10);
}

TEST_CASE_FIXTURE(Fixture, "a signal that is a local keeps its waiters") {
  scene.StartCoroutine(OwnsSignal());
  CheckReplays(7);
}

TEST_CASE_FIXTURE(Fixture, "handles and guards are saved, and fire only at a real end") {
  scene.StartCoroutine(OwnsHelpers());
  CheckReplays(4);
}

TEST_CASE_FIXTURE(Fixture, "the destructor of a saved local leaves the live frame alone") {
  scene.StartCoroutine(CountsDown());
  (void)scene.TakeSnapshot();
  CHECK(Play(1) == Numbers{5});
}

TEST_CASE_FIXTURE(Fixture, "an address that could not be put back is refused") {
  scene.StartCoroutine(LendsSealed(true));
  CHECK(Refusal() == doctest::Contains("snapshot of LendsSealed"));
  Play(1);
  CHECK(Refusal() == "");
  scene.StartCoroutine(LendsSealedToStranger());
  CHECK(Refusal() == doctest::Contains("snapshot of LendsSealedToStranger"));
  Play(2);
  scene.StartCoroutine(HidesBufferInChild());
  CHECK(Refusal() == doctest::Contains("snapshot of HidesBufferInChild"));
  Play(2);
  scene.StartCoroutine(HidesBuffer());
  CHECK(Refusal() == doctest::Contains("HidesBuffer: 'isOver'"));
}

TEST_CASE_FIXTURE(Fixture, "a std::function with a closure of the body is repointed, and so is its copy") {
  Numbers seen;
  scene.StartCoroutine(ShowsBuffer(seen));
  const mn::Snapshot snapshot = scene.TakeSnapshot();
  Play(5);
  scene.Restore(snapshot);
  Play(5);
  CHECK(seen == Numbers{4, 4});
}

TEST_CASE_FIXTURE(Fixture, "a refill that is refused keeps what the snapshot had") {
  mn::Snapshot snapshot = scene.TakeSnapshot();
  const auto unique = scene.StartCoroutine(Give(std::make_unique<int>(1)));
  Play(1);
  CHECK(RefusalOf([&] { scene.TakeSnapshot(snapshot); }) == doctest::Contains("Give: '(result)'"));
  scene.Restore(snapshot);
  CHECK(scene.Time().frameCount == 0);
}

TEST_CASE_FIXTURE(Fixture, "a handle is as it was, or stopped if it was not yet") {
  const std::string text(50, 'x');
  const auto early = scene.StartCoroutine(Give(text));
  const mn::Snapshot before = scene.TakeSnapshot();
  const auto late = scene.StartCoroutine(Give(1, true));
  Play(1);
  const mn::Snapshot after = scene.TakeSnapshot();

  scene.Restore(before);
  CHECK(early.Status() == mn::Status::Running);
  const auto other = scene.StartCoroutine(Give(2));
  CHECK(late.Status() == mn::Status::Stopped);
  late.Stop();
  CHECK(scene.Count() == 2);

  scene.Restore(after);
  CHECK(early.Value() == text);
  CHECK_THROWS_AS(late.Value(), std::runtime_error);
  CHECK(other.Status() == mn::Status::Stopped);
}

TEST_CASE_FIXTURE(Fixture, "a signal with waiters must still exist, and is not mistaken for its successor") {
  auto signal = std::make_unique<mn::Signal>();
  scene.StartCoroutine(LogAfter(*signal, 1));
  const mn::Snapshot waiting = scene.TakeSnapshot();
  signal->Fire();
  const mn::Snapshot fired = scene.TakeSnapshot();
  Play(1);
  scene.Restore(waiting);
  CHECK(Play(2).empty());

  signal.reset();
  mn::Signal successor;
  scene.StartCoroutine(LogAfter(successor, 2));
  CHECK_THROWS_WITH_AS(scene.Restore(waiting), doctest::Contains("signal"), mn::InvalidOperation);
  successor.Fire();
  CHECK(Play(1) == Numbers{1, 2});

  scene.Restore(fired);
  CHECK(Play(1) == Numbers{1});
}

TEST_CASE_FIXTURE(Fixture, "an owner is put back as it was, and is not mistaken for its successor") {
  int health = 9;
  std::optional<mn::Owner> owner(scene);
  mn::Owner idle(scene);
  owner->StartCoroutine(Hurt(health, 9));
  owner->Pause();
  const mn::Snapshot snapshot = scene.TakeSnapshot();
  owner->Resume();
  owner->SetActive(false);
  idle.Pause();
  idle.SetActive(false);
  scene.Restore(snapshot);
  CHECK((idle.IsActive() && !idle.IsPaused()));
  CHECK(Play(1).empty());
  owner->Resume();
  CHECK(Play(1) == Numbers{8});
  owner.emplace(scene);
  CHECK_THROWS_WITH_AS(scene.Restore(snapshot), doctest::Contains("owner"), mn::InvalidOperation);
}

TEST_CASE_FIXTURE(
    Fixture,
    "destructors cannot disturb a restore, and one that destroys an owner of the snapshot's is reported") {
  int health = 9;
  auto owner = std::make_unique<mn::Owner>(scene);
  const auto owned = owner->StartCoroutine(Hurt(health, 9));
  scene.StartCoroutine(Hurt(health, 9));
  const mn::Snapshot snapshot = scene.TakeSnapshot();
  scene.StartCoroutine(Meddles(std::move(owner)));
  CHECK_THROWS_WITH_AS(scene.Restore(snapshot), doctest::Contains("the restore destroyed"),
                       mn::InvalidOperation);
  CHECK(trace == Numbers{7});
  CHECK(scene.Count() == 1);
  CHECK(owned.Status() == mn::Status::Stopped);
}

TEST_CASE_FIXTURE(Fixture, "a copy that throws spoils a snapshot, or in a restore stops everything") {
  int fired = 0;
  const int alive = Counted::alive;
  const auto result = scene.StartCoroutine(Give(Counted()));
  Play(1);
  for (int i = 0; i < 2; i++) scene.StartCoroutine(HoldsCounted(fired));
  const auto plain = scene.StartCoroutine(Give(1));
  mn::Snapshot snapshot = scene.TakeSnapshot();
  Counted::copiesLeft = 2;
  CHECK_THROWS_AS((void)scene.TakeSnapshot(), std::runtime_error);
  CHECK(Counted::alive == alive + 6);

  for (int copies = 0; copies < 3; copies++) {
    Counted::copiesLeft = copies;
    CHECK_THROWS_AS(scene.Restore(snapshot), std::runtime_error);
    CHECK(scene.Count() == 0);
    CHECK(plain.Status() == mn::Status::Stopped);
    CHECK(Counted::alive == alive + 3);
  }
  scene.Restore(snapshot);
  CHECK(scene.Count() == 3);
  CHECK(result.Status() == mn::Status::Done);
  CHECK(fired == 0);
  scene.StopAllCoroutines();
}

TEST_CASE_FIXTURE(Fixture, "a snapshot is for its own scheduler, between frames") {
  mn::Scheduler other;
  mn::Snapshot snapshot = other.TakeSnapshot();
  CHECK_THROWS_AS(scene.Restore(snapshot), mn::InvalidOperation);
  CHECK_THROWS_AS(scene.Restore(mn::Snapshot()), mn::InvalidOperation);
  scene.TakeSnapshot(snapshot);
  const auto takes = scene.StartCoroutine(Do([&] { scene.TakeSnapshot(snapshot); }));
  scene.BeginFrame(0.25);
  CHECK_THROWS_AS(scene.Restore(snapshot), mn::InvalidOperation);
  scene.RunUpdate();
  scene.EndFrame();
  CHECK_THROWS_AS(takes.Value(), mn::InvalidOperation);
}

TEST_CASE_FIXTURE(Fixture, "refilling a snapshot leaves its copies alone") {
  mn::Snapshot snapshot = scene.TakeSnapshot();
  const mn::Snapshot copy = snapshot;
  Play(3);
  scene.TakeSnapshot(snapshot);
  scene.Restore(copy);
  CHECK(scene.Time().frameCount == 0);
  scene.Restore(snapshot);
  CHECK(scene.Time().frameCount == 3);
}

TEST_CASE("a snapshot may be dropped by a coroutine, or outlive its scheduler") {
  int fired = 0;
  const int alive = Counted::alive;
  mn::Snapshot lasting;
  {
    mn::Scheduler scheduler;
    mn::Snapshot brief;
    scheduler.StartCoroutine(Give(1));
    scheduler.StartCoroutine(Do([&] { brief = {}; }));
    brief = scheduler.TakeSnapshot();
    scheduler.Tick(0.25);
    CHECK_FALSE(brief);
    scheduler.StartCoroutine(HoldsCounted(fired));
    lasting = scheduler.TakeSnapshot();
  }
  lasting = {};
  CHECK(fired == 1);
  CHECK(Counted::alive == alive);
}
