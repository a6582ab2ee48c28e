#include <functional>
#include <memory>

#include "world.hpp"

namespace {

/// Logs its callbacks, and hands each one's name to `hook`.
struct Probe : mn::Behaviour {
  explicit Probe(std::string prefix) : name(std::move(prefix)) {}
  ~Probe() override { Log(name + "deleted"); }

  void Start() override { Note("Start"); }
  void FixedUpdate() override { Note("Fixed"); }
  void Update() override { Note("Update"); }
  void LateUpdate() override { Note("Late"); }
  void OnEnable() override { Note("on"); }
  void OnDisable() override { Note("off"); }

  void Note(const std::string& callback) const {
    Log(name + callback);
    if (hook) hook(callback);
  }

  std::string name;
  std::function<void(const std::string&)> hook;
};

struct Eager : mn::Behaviour {
  explicit Eager(bool fails) {
    StartCoroutine(Work("member", 9));
    mn::StartCoroutine(Work("free", 9));
    if (fails) throw std::runtime_error("constructor");
  }
};

struct SceneWorld : World {
  SceneWorld() { scene.SetFixedDeltaTime(1000); }
};

}  // namespace

TEST_CASE_FIXTURE(World, "Tick calls the behaviours in the order added, among the passes") {
  scene.SetFixedDeltaTime(0.25);
  const Probe& first = scene.Add<Probe>("a.");
  scene.Add<Probe>("b.");
  scene.StartCoroutine(Yield(nullptr, "null"));
  CHECK(&first.GetScene() == &scene);
  CHECK(
      Play(1) ==
      "0:a.on 0:b.on 1:a.Start 1:b.Start 1:a.Fixed 1:b.Fixed 1:a.Update 1:b.Update 1:null 1:a.Late 1:b.Late");
  static_cast<mn::Scheduler&>(scene).Tick(0.1);
  CHECK(Play(0) == "2:a.Update 2:b.Update 2:a.Late 2:b.Late");
}

TEST_CASE_FIXTURE(SceneWorld, "Start waits for the top of the first active and enabled frame") {
  Probe& probe = scene.Add<Probe>("");
  probe.SetEnabled(false);
  scene.StartCoroutine(After(mn::WaitForFrames(2), [&] { probe.SetEnabled(true); }));
  CHECK(Play(3) == "0:on 0:off 2:on 3:Start 3:Update 3:Late");
}

TEST_CASE_FIXTURE(SceneWorld, "SetEnabled stops only callbacks, and SetActive coroutines too") {
  Probe& probe = scene.Add<Probe>("");
  probe.StartCoroutine(Loop("loop"));
  probe.SetEnabled(false);
  CHECK(Play(1) == "0:on 0:off 1:loop");
  static_cast<mn::Owner&>(probe).SetActive(false);
  probe.SetEnabled(true);
  CHECK((probe.IsEnabled() && !probe.IsActive()));
  CHECK(Play(1).empty());
  probe.SetActive(true);
  CHECK(Play(1) == "2:on 3:Start 3:Update 3:Late");
}

TEST_CASE_FIXTURE(SceneWorld, "Destroy stops coroutines now, and only OnDisable follows") {
  Probe& probe = scene.Add<Probe>("");
  probe.StartCoroutine(Work("work", 9));
  Play(1);
  SUBCASE("between frames it deletes at once") {
    scene.Destroy(probe);
    CHECK(Play(0) == "1:~work 1:off 1:deleted");
  }
  SUBCASE("in a frame it deletes at the end") {
    probe.hook = [&](const std::string& /*callback*/) {
      scene.Destroy(probe);
      probe.SetActive(true);
    };
    scene.StartCoroutine(Yield(mn::WaitForEndOfFrame(), "end"));
    CHECK(Play(2) == "2:Update 2:~work 2:off 2:end 2:deleted");
  }
  SUBCASE("from a coroutine between frames it deletes when the next frame ends") {
    scene.StartCoroutine(After(mn::WaitForFrames(0), [&] { scene.Destroy(probe); }));
    CHECK(Play(1) == "1:~work 1:off 2:deleted");
  }
}

TEST_CASE_FIXTURE(SceneWorld, "a constructor may start coroutines, which stop if it throws") {
  scene.Destroy(scene.Add<Eager>(false));
  CHECK(Play(1) == "0:~member 0:~free");
  CHECK_THROWS_WITH(scene.Add<Eager>(true), "constructor");
  CHECK(Play(1) == "1:~member 1:~free");
  CHECK_THROWS_AS(Eager{false}, mn::InvalidOperation);
}

TEST_CASE_FIXTURE(SceneWorld, "a callback's exception leaves Tick once the frame is complete") {
  scene.Add<Probe>("a.").hook = [](const std::string& callback) {
    if (callback != "off") throw std::runtime_error(callback + std::to_string(mn::Time().frameCount));
  };
  scene.Add<Probe>("b.");
  Play(0);
  CHECK_THROWS_WITH(scene.Tick(0.25), "Start1");
  CHECK(Play(0) == "1:a.Start 1:b.Start 1:a.Update 1:b.Update 1:a.Late 1:b.Late");
}

TEST_CASE_FIXTURE(World, "a scene stops its coroutines before it destroys its behaviours") {
  auto doomed = std::make_unique<mn::Scene>();
  doomed->Add<Probe>("a.");
  doomed->Add<Probe>("b.").StartCoroutine(Work("work", 9));
  Play(0);
  doomed.reset();
  CHECK(Play(0) == "0:~work 0:a.off 0:b.off 0:a.deleted 0:b.deleted");
}
