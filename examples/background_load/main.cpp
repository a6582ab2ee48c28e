// Loads on another thread while the frames go on, and gives up on a load that takes too long.
#include <atomic>
#include <chrono>
#include <cstdio>
#include <functional>
#include <future>
#include <movenext/movenext.hpp>
#include <optional>
#include <string>
#include <thread>

// Stands for a disk or a network, on which the file "lost" never arrives.
std::string ReadSlowly(const std::string& name, const std::atomic<bool>& cancelled) {
  do {
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  } while (name == "lost" && !cancelled);
  return "the contents of " + name;
}

MN_GENERATOR mn::Routine<std::string> Load(std::string name) {
  std::atomic<bool> cancelled = false;
  std::future<std::string> contents = std::async(std::launch::async, ReadSlowly, name, std::cref(cancelled));
  // The future's destructor waits for the thread, so a load that is stopped must first tell it to give up.
  const mn::Finally cancel{[&] { cancelled = true; }};
  co_return co_await contents;
}

MN_GENERATOR mn::Routine<> LoadAndReport(std::string name, double timeout) {
  const std::optional<std::string> contents = co_await mn::WithTimeout(Load(name), timeout);
  std::printf("%s: %s\n", name.c_str(), contents ? contents->c_str() : "timed out");
}

MN_GENERATOR mn::Routine<> LoadLevel() {
  co_yield LoadAndReport("castle", 60);
  co_yield LoadAndReport("lost", 0.25);
}

int main() {
  const std::chrono::duration<double> frame(1.0 / 60);
  mn::Scheduler scheduler;
  const mn::Coroutine<> level = scheduler.StartCoroutine(LoadLevel());
  while (!level.IsDone()) {
    std::this_thread::sleep_for(frame);
    scheduler.Tick(frame.count());
  }
}
