// No Finally fires for a snapshot, its destruction or a restore; a restored one fires when its coroutine really ends.
// lowered only: a native coroutine cannot be copied or described
#include <movenext/movenext.hpp>
#include <cstdio>

mn::Scheduler scheduler;
int Frame() { return int(scheduler.Time().frameCount); }
void Run(int frames, double dt = 0.25) { while (frames-- > 0) scheduler.Tick(dt); }

int fired = 0;

MN_GENERATOR mn::Routine<> Buff(int frames) {
  mn::Finally expire{[] { fired++; }};
  co_yield mn::WaitForFrames(frames);
}

void Show(const char* when) { std::printf("[%d] %s: fired %d, count %d\n", Frame(), when, fired, int(scheduler.Count())); }

int main() {
  scheduler.StartCoroutine(Buff(2));
  auto lasting = scheduler.StartCoroutine(Buff(100));
  Run(1);
  {
    mn::Snapshot saved = scheduler.TakeSnapshot();
    Show("saved");
    scheduler.StartCoroutine(Buff(100));
    Run(2);
    Show("played");
    scheduler.Restore(saved);
    Show("restored");
  }
  Show("snapshot dropped");
  Run(2);
  Show("replayed");
  lasting.Stop();
  Show("stopped");
}
