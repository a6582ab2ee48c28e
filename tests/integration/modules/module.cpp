// Game code that is loaded at run time.
#include "module.hpp"

#include <memory>
#include <string>

#ifndef VERSION
#define VERSION 1
#endif

// With g++, such a variable would by default keep the module loaded for good.
EXPORTED inline int& Starts() {
  static int starts = 0;
  return starts;
}

MN_GENERATOR mn::Routine<> Patrol() {
  const char* name = "a literal";
  char trail[VERSION * 100] = {};
  const auto version = std::make_shared<std::string>(std::to_string(VERSION));
  const mn::Finally guard{[] { std::puts("finally"); }};
  ++Starts();
  for (;;) {
    co_await mn::WhenAny(mn::WaitUntil([] { return false; }), nullptr);
    std::printf("%s %d of %s\n", name, ++trail[mn::Time().deltaTime > 0 ? 0 : 1], version->c_str());
  }
}

MN_GENERATOR mn::Routine<int> Version() {
  const std::string version(VERSION, 'v');
  co_yield nullptr;
  co_return static_cast<int>(version.size());
}

MN_GENERATOR mn::Enumerator<int> Numbers() { co_yield VERSION; }

struct Guard : mn::Behaviour {
  ~Guard() override { std::puts("deleted"); }
};

extern "C" EXPORTED const Scripts kScripts{
    Patrol,
    Version,
    Numbers,
    [](mn::Scheduler& scheduler) { scheduler.StartCoroutine(Patrol()); },
    [](mn::Scene& scene) -> mn::Behaviour& { return scene.Add<Guard>(); },
    [](const mn::Coroutine<>& coroutine) { coroutine.Stop(); }};
