// usage: PROGRAM MODULE. For a module that has its own copy of the runtime.
#include "module.hpp"

namespace {

template <class Action>
void Try(Action action) {
  try {
    action();
    std::puts("allowed");
  } catch (const mn::Error& error) {
    std::puts(error.what());
  }
}

MN_GENERATOR mn::Routine<> Parent(const Scripts* scripts) { co_await scripts->patrol(); }

MN_GENERATOR mn::Routine<> Holder(mn::Enumerator<int> numbers) {
  for (const int number : numbers) co_yield mn::WaitForFrames(number);
}

MN_GENERATOR mn::Routine<> StopsItself(const Scripts* scripts, const mn::Coroutine<>* self) {
  const mn::Finally guard{[] { std::puts("ended"); }};
  co_yield nullptr;
  scripts->stop(*self);
  std::puts("stopping");
  co_yield nullptr;
}

}  // namespace

int main(int /*count*/, char** words) {
  const Scripts& scripts = ScriptsOf(Load(words[1]));
  mn::Scene scene;
  scene.OnError([](std::string_view /*name*/, const std::exception_ptr& /*error*/) {});
  Try([&] { scene.StartCoroutine(scripts.patrol()); });
  Try([&] { scripts.start(scene); });
  Try([&] { scripts.addGuard(scene); });
  Try([&] { scene.StartCoroutine(Parent(&scripts)).Value(); });
  scene.StartCoroutine(Holder(scripts.numbers()));
  Try([&] { static_cast<void>(scene.TakeSnapshot()); });

  mn::Coroutine<> self;
  self = scene.StartCoroutine(StopsItself(&scripts, &self));
  scene.Tick(0.1);
}
