// A wait on a signal that is gone cannot be put back, so Restore throws and changes nothing.
// lowered only: a native coroutine cannot be copied or described
#include <movenext/movenext.hpp>
#include <cstdio>
#include <memory>

mn::Scheduler scheduler;
int Frame() { return int(scheduler.Time().frameCount); }
void Log(const char* text) { std::printf("[%d] %s\n", Frame(), text); }
void Run(int frames, double dt = 0.25) { while (frames-- > 0) scheduler.Tick(dt); }

MN_GENERATOR mn::Routine<> Guard(mn::Signal* alarm) {
  co_yield *alarm;
  Log("guard wakes");
}

int main() {
  auto alarm = std::make_unique<mn::Signal>();
  scheduler.StartCoroutine(Guard(alarm.get()));
  Run(1);
  mn::Snapshot saved = scheduler.TakeSnapshot();
  Run(3);
  alarm.reset();
  Run(1);
  try {
    scheduler.Restore(saved);
  } catch (const mn::InvalidOperation&) {
    Log("refused");
  }
  Run(2);
}
