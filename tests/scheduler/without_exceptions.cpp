// Built with -fno-exceptions -fno-rtti. With an argument it goes on to misuse the scheduler, which aborts.
#include <cstdio>
#include <movenext/movenext.hpp>
#include <optional>

namespace {

MN_GENERATOR mn::Routine<int> Count(int frames) {
  co_yield mn::WaitForFrames(frames);
  co_return frames;
}

struct Player : mn::Behaviour {
  void Start() override { StartCoroutine(Play()); }

  MN_GENERATOR mn::Routine<> Play() {
    const int counted = co_await Count(2);
    const std::optional<int> late = co_await mn::WithTimeout(Count(99), 0.5);
    StartCoroutine(Count(99), mn::Lock("turn"));
    const mn::Coroutine<int> hasty = StartCoroutine(Count(1), mn::Lock("turn", 0.25));
    co_yield hasty;
    std::printf("frame %d: counted %d, late %d, failed %d\n", static_cast<int>(mn::Time().frameCount),
                counted, late.value_or(-1), hasty.Status() == mn::Status::Failed ? 1 : 0);
  }
};

}  // namespace

int main(int argc, char** /*argv*/) {
  mn::Scene scene;
  scene.Add<Player>();
  for (int frame = 0; frame < 8; ++frame) scene.Tick(0.25);
  if (argc > 1) scene.EndFrame();
}
