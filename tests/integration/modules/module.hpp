// What the hosts and the module of the shared-library tests agree on.
#pragma once

#include <dlfcn.h>

#include <cstdio>
#include <cstdlib>
#include <movenext/movenext.hpp>

#define EXPORTED __attribute__((visibility("default")))

struct Scripts {
  /// Prints its version in each frame, and "finally" when it ends.
  mn::Routine<> (*patrol)();
  /// Gives its version.
  mn::Routine<int> (*version)();
  mn::Enumerator<int> (*numbers)();
  void (*start)(mn::Scheduler& scheduler);
  mn::Behaviour& (*addGuard)(mn::Scene& scene);
  void (*stop)(const mn::Coroutine<>& coroutine);
};

inline void* Load(const char* path) {
  void* const module = dlopen(path, RTLD_NOW);
  if (module == nullptr) {
    std::puts(dlerror());
    std::exit(1);
  }
  return module;
}

inline const Scripts& ScriptsOf(void* module) {
  return *static_cast<const Scripts*>(dlsym(module, "kScripts"));
}
