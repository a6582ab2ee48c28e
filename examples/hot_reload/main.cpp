// Runs the scripts of a module. When that is rebuilt they go on in the new code, from where they were. If the
// new code cannot take them over, the old code runs on.
#include <dlfcn.h>
#include <unistd.h>

#include <chrono>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <movenext/save.hpp>
#include <stdexcept>
#include <thread>

#include "stage.hpp"

#ifndef SCRIPTS
#define SCRIPTS "./libhot_scripts.so"
#endif

namespace {
namespace fs = std::filesystem;

using Module = std::unique_ptr<void, int (*)(void*)>;

/// By way of a copy, so that two builds can be open at once and the linker never writes into an open one.
Module OpenScripts() {
  static int copies = 0;
  const std::string copy = SCRIPTS "." + std::to_string(getpid()) + "." + std::to_string(++copies);
  fs::copy_file(SCRIPTS, copy);
  Module module(dlopen(copy.c_str(), RTLD_NOW), &dlclose);
  fs::remove(copy);
  if (!module) throw std::runtime_error(dlerror());
  return module;
}

void Reload(Module& module, mn::Scheduler& scheduler, const mn::Names& names) try {
  const std::vector<std::byte> bytes = mn::Save(scheduler, names);
  Module next = OpenScripts();
  // Of two functions with one name, a load takes that of the later module.
  mn::Load(scheduler, bytes, names);
  module = std::move(next);
  std::puts("reloaded");
} catch (const std::exception& error) {
  std::printf("not reloaded: %s\n", error.what());
}

/// Whether the file has changed, and has since been left alone for long enough to be whole.
bool WasRebuilt(fs::file_time_type& known) {
  std::error_code isMissing;
  const fs::file_time_type written = fs::last_write_time(SCRIPTS, isMissing);
  const bool isSettled =
      !isMissing && fs::file_time_type::clock::now() - written > std::chrono::milliseconds(500);
  return isSettled && std::exchange(known, written) != written;
}

}  // namespace

int main() try {
  fs::file_time_type written = fs::last_write_time(SCRIPTS);
  Module module = OpenScripts();
  Stage stage;
  mn::Names names;
  names.Add("stage", stage);
  mn::Scheduler scheduler;
  reinterpret_cast<decltype(&StartScripts)>(dlsym(module.get(), "StartScripts"))(scheduler, stage);

  constexpr std::chrono::duration<double> kFrame(0.05);
  for (; scheduler.Count() != 0; std::this_thread::sleep_for(kFrame)) {
    if (!stage.caption.empty()) std::puts(std::exchange(stage.caption, "").c_str());
    if (WasRebuilt(written)) Reload(module, scheduler, names);
    std::fflush(stdout);
    scheduler.Tick(kFrame.count());
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
