// A restored scene calls Start again where it had not yet, is enabled as it was, and has no later behaviour.
// lowered only: a native coroutine cannot be copied or described
#include <movenext/movenext.hpp>
#include <cstdio>

mn::Scene scene;

struct Talker : mn::Behaviour {
  const char* name;
  explicit Talker(const char* called) : name(called) {}
  void Say(const char* what) { std::printf("[%d] %s %s\n", int(scene.Time().frameCount), name, what); }
  void Start() override { Say("starts"); }
  void Update() override { Say("updates"); }
};

int main() {
  Talker& hero = scene.Add<Talker>("hero");
  mn::Snapshot saved = scene.TakeSnapshot();
  for (int pass = 0; pass < 2; pass++) {
    scene.Tick(0.25);
    hero.SetEnabled(false);
    scene.Add<Talker>("arrow");
    scene.Tick(0.25);
    scene.Restore(saved);
  }
}
