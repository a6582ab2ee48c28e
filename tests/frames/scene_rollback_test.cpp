// What a snapshot has of a scene's behaviours.
#include <doctest/doctest.h>

#include <array>
#include <functional>
#include <movenext/movenext.hpp>
#include <optional>
#include <random>
#include <string>
#include <utility>
#include <vector>

namespace {

std::string trace;

void Log(const std::string& text) { trace += (trace.empty() ? "" : " ") + text; }
std::string Heard() { return std::exchange(trace, {}); }

struct Actor : mn::Behaviour {
  explicit Actor(std::string called) : name(std::move(called)) {}
  ~Actor() override {
    Log("~" + name);
    if (atEnd) atEnd();
  }

  void Start() override { Log(name + ".start"); }
  void Update() override { Log(name); }
  void OnEnable() override { Log(name + ".on"); }
  void OnDisable() override { Log(name + ".off"); }

  MN_GENERATOR mn::Routine<> Think() {
    const mn::Finally guard{[this] { Log(name + ".finally"); }};
    for (;;) {
      co_yield nullptr;
      Log(name + ".thinks");
    }
  }

  std::string name;
  std::function<void()> atEnd;
};

MN_GENERATOR mn::Routine<> Do(int frames, std::function<void()> action) {
  co_await mn::WaitForFrames(frames);
  action();
}

struct Stage {
  Stage() { trace.clear(); }

  std::string Play() {
    scene.Tick(0.01);
    return Heard();
  }

  mn::Scene scene;
};

/// Spawns, destroys and switches behaviours at random, from their own callbacks.
class Swarm {
 public:
  struct Bee;

  /// What a game would save for itself.
  struct State {
    std::minstd_rand random;
    std::vector<Bee*> bees;
    unsigned born = 0;
    std::size_t trace = 0;
  };

  struct Bee : mn::Behaviour {
    explicit Bee(Swarm& hive) : swarm(hive), id(++hive.state.born) { ++swarm.undeleted; }
    ~Bee() override { --swarm.undeleted; }

    void Start() override { StartCoroutine(Buzz()); }
    void Update() override { swarm.Act(id); }
    void OnEnable() override { swarm.Record(id + 1000); }
    void OnDisable() override { swarm.Record(id + 2000); }

    MN_GENERATOR mn::Routine<> Buzz() {
      for (;;) {
        co_yield mn::WaitForFrames(2);
        swarm.Act(id + 3000);
      }
    }

    Swarm& swarm;
    unsigned id;
  };

  void Record(std::size_t event) { state.trace = (state.trace * 31) + event; }

  void Act(unsigned event) {
    Record(event);
    const auto choice = state.random() / 16 % 24;
    if (state.bees.empty() || (choice < 3 && state.bees.size() < 20))
      return state.bees.push_back(&scene.Add<Bee>(*this));
    Bee*& bee = state.bees[state.random() / 16 % state.bees.size()];
    if (choice == 3) bee->SetEnabled(!bee->IsEnabled());
    if (choice == 4) bee->SetActive(!bee->IsActive());
    if (choice == 5) {
      scene.Destroy(*std::exchange(bee, state.bees.back()));
      state.bees.pop_back();
    }
  }

  void PlayFrame() {
    Act(0);
    scene.Tick(0.01);
  }

  State state;
  std::size_t undeleted = 0;
  mn::Scene scene;
};

}  // namespace

TEST_CASE_FIXTURE(Stage,
                  "a destroyed behaviour comes back in its place, with its coroutines and no callbacks") {
  auto& first = scene.Add<Actor>("a");
  scene.Add<Actor>("b");
  first.StartCoroutine(first.Think());
  Play();
  mn::Snapshot snapshot = scene.TakeSnapshot();
  scene.Destroy(first);
  CHECK(Play() == "a.finally a.off b");
  scene.Restore(snapshot);
  CHECK(Play() == "a b a.thinks");

  scene.Destroy(first);
  CHECK(Heard() == "a.finally a.off");
  snapshot = {};
  CHECK(Heard() == "~a");
}

TEST_CASE_FIXTURE(Stage, "a later behaviour is deleted with no callbacks, unless a later snapshot names it") {
  const mn::Snapshot empty = scene.TakeSnapshot();
  auto& named = scene.Add<Actor>("a");
  named.StartCoroutine(named.Think());
  mn::Snapshot later = scene.TakeSnapshot();
  scene.Add<Actor>("b");
  Play();
  scene.Restore(empty);
  CHECK(Play() == "~b");
  scene.Restore(later);
  CHECK(Play() == "a.start a a.thinks");
  scene.Restore(empty);
  later = {};
  CHECK(Heard() == "~a");
}

TEST_CASE_FIXTURE(Stage, "the destructor of a behaviour that was rolled back cannot disturb the run") {
  auto& old = scene.Add<Actor>("old");
  old.StartCoroutine(old.Think());
  Play();
  const mn::Snapshot before = scene.TakeSnapshot();
  auto& added = scene.Add<Actor>("new");
  added.atEnd = [&] {
    old.StopAllCoroutines();
    old.SetActive(false);
    old.SetEnabled(false);
    scene.Destroy(old);
    scene.Add<Actor>("debris");
  };
  mn::Snapshot after;
  SUBCASE("in the restore") {}
  SUBCASE("when a later snapshot is dropped") { after = scene.TakeSnapshot(); }
  SUBCASE("if it had been destroyed too") {
    after = scene.TakeSnapshot();
    scene.Destroy(added);
  }
  scene.Restore(before);
  after = {};
  CHECK(Play().find("debris.") == std::string::npos);
  CHECK(Play() == "old old.thinks");
  CHECK((old.IsActive() && old.IsEnabled()));
}

TEST_CASE_FIXTURE(Stage,
                  "a destructor that was put off and changes the run spoils the snapshots in between") {
  auto& parent = scene.Add<Actor>("parent");
  auto& child = scene.Add<Actor>("child");
  bool destroysChild = false;
  parent.atEnd = [&] {
    if (destroysChild) scene.Destroy(child);
  };
  mn::Snapshot naming = scene.TakeSnapshot();
  scene.Destroy(parent);
  const mn::Snapshot between = scene.TakeSnapshot();
  SUBCASE("it does") {
    destroysChild = true;
    naming = {};
    CHECK_THROWS_WITH_AS(scene.Restore(between), doctest::Contains("OnDisable"), mn::InvalidOperation);
    CHECK_NOTHROW(scene.Restore(scene.TakeSnapshot()));
  }
  SUBCASE("it does not") {
    naming = {};
    CHECK_NOTHROW(scene.Restore(between));
  }
}

TEST_CASE_FIXTURE(Stage, "a behaviour whose last snapshot goes inside a frame is deleted when that ends") {
  auto& actor = scene.Add<Actor>("a");
  mn::Snapshot snapshot = scene.TakeSnapshot();
  scene.Destroy(actor);
  scene.StartCoroutine(Do(1, [&] {
    snapshot = {};
    Log("dropped");
  }));
  CHECK(Play() == "a.on a.off dropped ~a");
}

TEST_CASE_FIXTURE(Stage, "a behaviour that was waiting to be deleted comes back as such") {
  auto& actor = scene.Add<Actor>("a");
  scene.StartCoroutine(Do(0, [&] { scene.Destroy(actor); }));
  mn::Snapshot snapshot = scene.TakeSnapshot();
  CHECK(Play() == "a.on a.off");
  scene.Restore(snapshot);
  snapshot = {};
  CHECK(Heard().empty());
  CHECK(Play() == "~a");
}

TEST_CASE("a scene deletes the behaviours that its snapshots still name, in the order added") {
  std::optional<mn::Scene> scene(std::in_place);
  auto& destroyed = scene->Add<Actor>("a");
  scene->Add<Actor>("b");
  const mn::Snapshot snapshot = scene->TakeSnapshot();
  scene->Destroy(destroyed);
  trace.clear();
  scene.reset();
  CHECK(Heard() == "b.off ~a ~b");
}

TEST_CASE("a scene that rolls back at random plays as one that never did") {
  constexpr std::int64_t kLastFrame = 300;
  std::vector<std::size_t> expected{0};
  for (Swarm straight; straight.scene.Time().frameCount < kLastFrame;) {
    straight.PlayFrame();
    expected.push_back(straight.state.trace);
  }

  Swarm swarm;
  std::array<std::pair<mn::Snapshot, Swarm::State>, 5> saves;
  std::minstd_rand random;
  while (swarm.scene.Time().frameCount < kLastFrame) {
    auto& [snapshot, state] = saves[random() % saves.size()];
    if (snapshot && random() % 12 == 0) {
      swarm.state.random.discard(1);
      swarm.PlayFrame();
      swarm.scene.Restore(snapshot);
      swarm.state = state;
    } else {
      swarm.scene.TakeSnapshot(snapshot);
      state = swarm.state;
    }
    swarm.PlayFrame();
    REQUIRE(swarm.state.trace == expected[swarm.scene.Time().frameCount]);
  }
  CHECK(swarm.state.born > 100);
  saves = {};
  CHECK(swarm.undeleted == swarm.state.bees.size());
}
