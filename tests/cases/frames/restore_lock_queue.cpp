// A restore brings back a lock's holder, its queue in order, and the time left before a timeout.
// lowered only: a native coroutine cannot be copied or described
#include <movenext/movenext.hpp>
#include <cstdio>
#include <exception>
#include <string>
#include <string_view>

mn::Scheduler scheduler;
int Frame() { return int(scheduler.Time().frameCount); }
std::string trace;
void Note(const std::string& text) { trace += "[" + std::to_string(Frame()) + "] " + text + "\n"; }
std::string Record(int frames) { trace.clear(); while (frames-- > 0) scheduler.Tick(0.25); return trace; }

MN_GENERATOR mn::Routine<> Ride(std::string who) {
  Note(who + " boards");
  co_yield mn::WaitForFrames(3);
  co_yield mn::WaitForEndOfFrame();
  Note(who + " alights");
}

int main() {
  scheduler.OnError([](std::string_view, std::exception_ptr) {});
  mn::Owner lift{scheduler};
  lift.StartCoroutine(Ride("Ada"), mn::Lock("car"));
  lift.StartCoroutine(Ride("Bo"), mn::Lock("car"));
  auto hasty = lift.StartCoroutine(Ride("Cy"), mn::Lock("car", 1.25));
  lift.StartCoroutine(Ride("Di"), mn::Lock("car"));
  Record(1);
  mn::Snapshot saved = scheduler.TakeSnapshot();
  std::string first = Record(12);
  std::printf("%sCy failed: %d\n", first.c_str(), hasty.Status() == mn::Status::Failed);
  scheduler.Restore(saved);
  std::printf("Cy done: %d\n", hasty.IsDone());
  std::puts(Record(12) == first ? "same" : "different");
  std::printf("Cy failed: %d\n", hasty.Status() == mn::Status::Failed);
}
