// A live move-only local makes TakeSnapshot throw NotCopyable naming it, and changes nothing; once it is gone, it works.
// lowered only: a native coroutine cannot be copied or described
#include <movenext/movenext.hpp>
#include <cstdio>
#include <memory>
#include <string>

mn::Scheduler scheduler;
int Frame() { return int(scheduler.Time().frameCount); }
std::string trace;
void Note(const std::string& text) { trace += "[" + std::to_string(Frame()) + "] " + text + "\n"; }
std::string Record(int frames) { trace.clear(); while (frames-- > 0) scheduler.Tick(0.25); return trace; }

MN_GENERATOR mn::Routine<> Summon() {
  {
    auto familiar = std::make_unique<int>(7);
    co_yield mn::WaitForFrames(2);
    Note("familiar " + std::to_string(*familiar));
  }
  co_yield mn::WaitForFrames(2);
  Note("dismissed");
}

int main() {
  scheduler.StartCoroutine(Summon());
  Record(1);
  try {
    mn::Snapshot refused = scheduler.TakeSnapshot();
    (void)refused;
  } catch (const mn::NotCopyable& error) {
    std::string text = error.what();
    std::printf("names function %d, local %d\n", text.find("Summon") != text.npos, text.find("familiar") != text.npos);
  }
  std::printf("%s", Record(1).c_str());
  mn::Snapshot saved = scheduler.TakeSnapshot();
  std::string first = Record(3);
  std::printf("%s", first.c_str());
  scheduler.Restore(saved);
  std::puts(Record(3) == first ? "same" : "different");
}
