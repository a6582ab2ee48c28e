// Restore throws InvalidOperation, and changes nothing, when an owner that it needs has been destroyed.
// lowered only: a native coroutine cannot be copied or described
#include <movenext/movenext.hpp>
#include <cstdio>
#include <memory>

mn::Scheduler scheduler;
int Frame() { return int(scheduler.Time().frameCount); }
void Run(int frames, double dt = 0.25) { while (frames-- > 0) scheduler.Tick(dt); }

MN_GENERATOR mn::Routine<> March(const char* name) {
  for (int step = 1;; step++) {
    co_yield nullptr;
    std::printf("[%d] %s step %d\n", Frame(), name, step);
  }
}

int main() {
  auto goblin = std::make_unique<mn::Owner>(scheduler);
  scheduler.StartCoroutine(March("hero"));
  auto doomed = goblin->StartCoroutine(March("goblin"));
  Run(1);
  mn::Snapshot saved = scheduler.TakeSnapshot();
  goblin.reset();
  Run(1);
  try {
    scheduler.Restore(saved);
  } catch (const mn::InvalidOperation&) {
    std::printf("[%d] refused, count %d, goblin done %d\n", Frame(), int(scheduler.Count()), doomed.IsDone());
  }
  Run(1);
}
