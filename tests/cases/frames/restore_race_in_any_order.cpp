// Snapshots from inside and after a WhenAny restore in any order, and a race that was lost can be won on the replay.
// lowered only: a native coroutine cannot be copied or described
#include <movenext/movenext.hpp>
#include <cstdio>
#include <string>

mn::Scheduler scheduler;
int Frame() { return int(scheduler.Time().frameCount); }
std::string trace;
void Note(const std::string& text) { trace += "[" + std::to_string(Frame()) + "] " + text + "\n"; }
std::string Record(int frames) { trace.clear(); while (frames-- > 0) scheduler.Tick(0.25); return trace; }

bool parried = false;

MN_GENERATOR mn::Routine<> Swing() {
  for (int arc = 1; arc <= 3; arc++) {
    co_yield nullptr;
    Note("arc " + std::to_string(arc));
  }
}

MN_GENERATOR mn::Routine<> Duel() {
  auto winner = co_await mn::WhenAny(Swing(), mn::WaitUntil([] { return parried; }));
  co_yield mn::WaitForFrames(2);
  Note(winner == 0 ? "hit" : "parried");
}

int main() {
  scheduler.StartCoroutine(Duel());
  Record(1);
  mn::Snapshot during = scheduler.TakeSnapshot();
  std::string middle = Record(2);
  mn::Snapshot after = scheduler.TakeSnapshot();
  std::string ending = Record(3);
  std::printf("%s%s", middle.c_str(), ending.c_str());
  scheduler.Restore(during);
  parried = true;
  std::printf("%s", Record(5).c_str());
  parried = false;
  scheduler.Restore(after);
  std::puts(Record(3) == ending ? "same" : "different");
  scheduler.Restore(during);
  std::puts(Record(5) == middle + ending ? "same" : "different");
}
