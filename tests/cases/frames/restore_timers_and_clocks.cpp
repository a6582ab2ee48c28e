// A restore brings back the clocks, the part of a fixed step that had accrued, and what remained of each wait.
// lowered only: a native coroutine cannot be copied or described
#include <movenext/movenext.hpp>
#include <cstdio>
#include <string>

mn::Scheduler scheduler;
int Frame() { return int(scheduler.Time().frameCount); }
std::string trace;
void Note(const std::string& text) { trace += "[" + std::to_string(Frame()) + "] " + text + "\n"; }
std::string Record(int frames) { trace.clear(); while (frames-- > 0) scheduler.Tick(0.25); return trace; }

MN_GENERATOR mn::Routine<> Scaled(const char* name, double s) { co_yield mn::WaitForSeconds(s); Note(name); }
MN_GENERATOR mn::Routine<> Real() { co_yield mn::WaitForSecondsRealtime(1.25); Note("realtime"); }
MN_GENERATOR mn::Routine<> Frames() { co_yield mn::WaitForFrames(4); Note("frames"); }
MN_GENERATOR mn::Routine<> Steps() { for (;;) { co_yield mn::WaitForFixedUpdate(); Note("step"); } }

int main() {
  scheduler.SetFixedDeltaTime(0.75);
  scheduler.StartCoroutine(Scaled("on time", 1));
  scheduler.StartCoroutine(Scaled("overdue", 0.875));
  scheduler.StartCoroutine(Real());
  scheduler.StartCoroutine(Frames());
  scheduler.StartCoroutine(Steps());
  Record(2);
  mn::Snapshot saved = scheduler.TakeSnapshot();
  std::string first = Record(4);
  std::printf("%s", first.c_str());
  scheduler.Restore(saved);
  std::printf("[%d] time %.2f, unscaled %.2f\n", Frame(), scheduler.Time().time, scheduler.Time().unscaledTime);
  std::puts(Record(4) == first ? "same" : "different");
}
