// What Save, Load and Checksum promise of a scheduler, apart from playing on alike.
#include <memory>
#include <optional>

#include "checks.hpp"

namespace {

struct Farm {
  int harvests = 0;
  int cleanups = 0;
  mn::Event<int> rain;
  mn::Coroutine<int> season;
};

MN_GENERATOR MN_SAVEABLE mn::Routine<int> Grow(Farm& farm, int frames) {
  const mn::Finally tidy{[&] { farm.cleanups++; }};
  co_yield mn::WaitForFrames(frames);
  co_return ++farm.harvests;
}

MN_GENERATOR MN_SAVEABLE mn::Routine<> Soak(Farm& farm) {
  for (;;) farm.harvests += co_await farm.rain;
}

MN_GENERATOR MN_SAVEABLE mn::Routine<> Drink(Farm& farm, mn::Event<int>& rain) {
  for (;;) farm.harvests += co_await rain;
}

MN_GENERATOR mn::Routine<> Unmarked(int& frames) {
  for (;; frames++) co_yield nullptr;
}

MN_GENERATOR MN_SAVEABLE mn::Routine<> Parent(int& frames) { co_await Unmarked(frames); }

MN_GENERATOR MN_SAVEABLE mn::Routine<> Autosave(mn::Scheduler& scheduler, mn::Names& names,
                                                std::string& refusal) {
  co_yield nullptr;
  refusal = RefusalOf<mn::InvalidOperation>([&] { (void)mn::Save(scheduler, names); }).c_str();
}

struct World {
  World() { names.Add("farm", farm); }
  Bytes Save() const { return mn::Save(scheduler, names); }
  mn::LoadReport Load(const Bytes& bytes, const mn::LoadOptions& options = {}) {
    return mn::Load(scheduler, bytes, names, options);
  }
  doctest::String WhyNotSaved() const {
    return RefusalOf<mn::NotSaveable>([this] { Save(); });
  }
  void Tick(int frames = 1) {
    while (frames-- > 0) scheduler.Tick(0.125);
  }

  Farm farm;
  mn::Names names;
  mn::Scheduler scheduler;
};

struct Scarecrow : mn::Behaviour {
  void Start() override { starts++; }
  MN_GENERATOR MN_SAVEABLE mn::Routine<> Flap() {
    for (;; flaps++) co_yield mn::WaitForFrames(2);
  }
  int starts = 0;
  int flaps = 0;
};

}  // namespace

TEST_CASE("a load replaces what runs, fires no Finally, and points a named handle at its coroutine") {
  World first;
  first.farm.season = first.scheduler.StartCoroutine(Grow(first.farm, 3));
  first.Tick();
  World second;
  const mn::Coroutine<int> replaced = second.scheduler.StartCoroutine(Grow(second.farm, 1));
  CHECK(second.Load(first.Save()).loaded == 1);
  CHECK(replaced.Status() == mn::Status::Stopped);
  CHECK(second.farm.cleanups == 0);
  CHECK(second.scheduler.Time().time == 0.125);
  second.Tick();
  CHECK_FALSE(second.farm.season.IsDone());
  second.Tick();
  CHECK(second.farm.season.Value() == 1);
  CHECK(second.farm.cleanups == 1);

  first.Load(second.Save());
  CHECK(first.farm.season.Value() == 1);
}

TEST_CASE("values that an event has yet to deliver are saved") {
  World first;
  first.scheduler.StartCoroutine(Soak(first.farm));
  first.farm.rain.Fire(3);
  first.farm.rain.Fire(40);
  World second;
  second.Load(first.Save());
  second.Tick(2);
  CHECK(second.farm.harvests == 43);
}

TEST_CASE("so are those of an owner that has been destroyed since") {
  World first;
  const mn::OwnerId cloud = first.scheduler.CreateOwner();
  first.scheduler.StartCoroutine(Drink(first.farm, first.scheduler[cloud].GetEvent<int>()));
  for (const int drops : {3, 40}) first.scheduler[cloud].GetEvent<int>().Fire(drops);
  first.scheduler.DestroyOwner(cloud);
  World second;
  second.Load(first.Save());
  second.Tick(2);
  CHECK(second.farm.harvests == 43);
  CHECK(second.scheduler.Count() == 0);
}

TEST_CASE("Save names what it cannot save") {
  World world;
  Farm stranger;
  SUBCASE("a function that is not marked") {
    world.scheduler.StartCoroutine(Parent(world.farm.harvests));
    CHECK(world.WhyNotSaved() == doctest::Contains("Unmarked: it is not MN_SAVEABLE"));
  }
  SUBCASE("an object with no name") {
    world.scheduler.StartCoroutine(Soak(stranger));
    CHECK(world.WhyNotSaved() == doctest::Contains("Soak: its 'farm' holds an address that has no name"));
  }
  SUBCASE("an owner with no name") {
    mn::Owner owner(world.scheduler);
    owner.StartCoroutine(Soak(world.farm));
    CHECK(world.WhyNotSaved() == doctest::Contains("runs on an Owner that has no name"));
  }
  CHECK_THROWS_AS(world.names.Add("farm", stranger), mn::InvalidOperation);
}

TEST_CASE("Save is refused inside a frame") {
  World world;
  std::string refusal;
  world.scheduler.StartCoroutine(Autosave(world.scheduler, world.names, refusal));
  world.Tick();
  CHECK(refusal == "a scheduler can be saved only between frames");
}

TEST_CASE("Load checks each name and its type") {
  World first;
  first.scheduler.StartCoroutine(Soak(first.farm));
  mn::Scheduler scheduler;
  mn::Names names;
  const auto refusal = [&] {
    return RefusalOf<mn::LoadError>([&] { mn::Load(scheduler, first.Save(), names); });
  };
  CHECK(refusal() == doctest::Contains("'farm'"));
  std::string imposter;
  names.Add("farm", imposter);
  CHECK(refusal() == doctest::Contains("'farm'"));
  CHECK(scheduler.Count() == 0);
}

TEST_CASE("an owner that is not saved keeps its coroutines, and its descendants', through a load") {
  World world;
  mn::Owner menu(world.scheduler);
  mn::Owner button(world.scheduler);
  button.SetParent(&menu);
  menu.SetSaved(false);
  const Bytes start = world.Save();
  int frames = 0;
  button.StartCoroutine(Unmarked(frames));
  CHECK(world.Save() == start);

  world.Tick(5);
  const mn::Coroutine<int> fade = menu.StartCoroutine(Grow(world.farm, 3));
  world.Tick();
  CHECK(world.Load(start).loaded == 0);
  CHECK(world.scheduler.Time().frameCount == 0);
  world.Tick();
  CHECK_FALSE(fade.IsDone());
  world.Tick();
  CHECK(fade.IsDone());
  CHECK(frames == 8);
}

TEST_CASE("a rollback and other addresses leave no mark in a checksum") {
  World first;
  World second;
  second.scheduler.StartCoroutine(Grow(second.farm, 9)).Stop();
  for (World* world : {&first, &second}) {
    world->scheduler.StartCoroutine(Grow(world->farm, 5));
    world->scheduler.StartCoroutine(Grow(world->farm, 2));
  }
  const mn::Snapshot snapshot = second.scheduler.TakeSnapshot();
  second.scheduler.StartCoroutine(Soak(second.farm));
  second.Tick(3);
  CHECK(mn::Checksum(first.scheduler, first.names) != mn::Checksum(second.scheduler, second.names));
  second.scheduler.Restore(snapshot);
  CHECK(mn::Checksum(first.scheduler, first.names) == mn::Checksum(second.scheduler, second.names));
}

TEST_CASE("a named Behaviour gets its coroutines back, and does not start again") {
  Bytes bytes;
  for (const bool isLoading : {false, true}) {
    mn::Scene scene;
    auto& scarecrow = scene.Add<Scarecrow>();
    mn::Names names;
    names.Add("scarecrow", scarecrow);
    isLoading ? static_cast<void>(mn::Load(scene, bytes, names))
              : static_cast<void>(scarecrow.StartCoroutine(scarecrow.Flap()));
    scene.Tick(0.125);
    bytes = mn::Save(scene, names);
    CHECK(scarecrow.starts == (isLoading ? 0 : 1));
    CHECK(scarecrow.flaps == (isLoading ? 1 : 0));
  }
}

TEST_CASE("what migrate throws leaves Load, which has changed nothing") {
  World world;
  world.scheduler.StartCoroutine(Grow(world.farm, 5));
  world.scheduler.StartCoroutine(Soak(world.farm));
  const Bytes start = world.Save();
  world.Tick();
  const Bytes later = world.Save();
  mn::LoadOptions options;
  options.migrate = [](mn::SavedFrame& frame) {
    if (!frame.Has("frames")) throw std::runtime_error("no");
  };
  CHECK_THROWS_AS(world.Load(start, options), std::runtime_error);
  CHECK(world.Save() == later);
  CHECK(world.farm.cleanups == 0);
}

TEST_CASE("a snapshot from before a load can be restored after it") {
  World world;
  const Bytes empty = world.Save();
  world.farm.season = world.scheduler.StartCoroutine(Grow(world.farm, 2));
  const Bytes growing = world.Save();
  const mn::Snapshot snapshot = world.scheduler.TakeSnapshot();
  const mn::Coroutine<int> season = world.farm.season;
  for (const Bytes& bytes : {empty, growing}) {
    world.Load(bytes);
    world.Tick();
    world.scheduler.Restore(snapshot);
    world.farm.season = season;
    CHECK(world.Save() == growing);
  }
  world.Tick(2);
  CHECK(season.Value() == 1);
}
