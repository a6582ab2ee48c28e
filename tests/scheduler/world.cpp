#include "world.hpp"

MN_GENERATOR mn::Routine<> Loop(const char* name) {
  for (;;) {
    co_yield nullptr;
    Log(name);
  }
}

MN_GENERATOR mn::Routine<int> Work(const char* name, int frames) {
  const Local local{name};
  co_await mn::WaitForFrames(frames);
  Log(name);
  co_return frames;
}

MN_GENERATOR mn::Routine<> Fail(const char* name, int frames) {
  const Local local{name};
  co_await mn::WaitForFrames(frames);
  throw std::runtime_error(name);
}

MN_GENERATOR mn::Routine<> Say(const char* name) {
  Log(name);
  co_return;
}
