// usage: PROGRAM MODULE REBUILD_COMMAND. Runs the module's scripts, unloads it, rebuilds it and runs them
// again.
#include <string>
#include <vector>

#include "module.hpp"

int main(int /*count*/, char** words) {
  mn::Scene scene;
  std::vector<mn::Coroutine<>> ended;
  for (int round = 0; round < 2; round++) {
    void* const module = Load(words[1]);
    const Scripts& scripts = ScriptsOf(module);
    {
      scripts.start(scene);
      const mn::Coroutine<int> version = scene.StartCoroutine(scripts.version());
      mn::Behaviour& guard = scripts.addGuard(scene);
      const mn::Snapshot snapshot = scene.TakeSnapshot();
      scene.Tick(0.1);
      scene.Destroy(guard);
      scene.Restore(snapshot);
      scene.Tick(0.1);
      if (scene.Describe().find("name = \"a literal\"") == std::string::npos) std::puts("no literal");
      std::printf("version %d %d\n", version.Value(), *scripts.numbers().begin());
      ended.emplace_back(version);
      ended.push_back(scene.StartCoroutine(scripts.patrol()));
      scene.StopAllCoroutines();
      scene.Destroy(guard);
    }
    dlclose(module);
    std::puts(dlopen(words[1], RTLD_NOW | RTLD_NOLOAD) == nullptr ? "unloaded" : "still loaded");

    // None of this may touch the module, though handles to its coroutines are left.
    scene.Restore(scene.TakeSnapshot());
    scene.StopCoroutine("Patrol");
    scene.Tick(0.1);
    static_cast<void>(scene.Describe());
    if (round == 0 && std::system(words[2]) != 0) return 1;
  }
}
