// After a restore, children's references and a [&] predicate still point at their parents' restored locals.
// lowered only: a native coroutine cannot be copied or described
#include <movenext/movenext.hpp>
#include <cstdio>
#include <string>

mn::Scheduler scheduler;
int Frame() { return int(scheduler.Time().frameCount); }
std::string trace;
void Note(const std::string& text) { trace += "[" + std::to_string(Frame()) + "] " + text + "\n"; }
std::string Record(int frames) { trace.clear(); while (frames-- > 0) scheduler.Tick(0.25); return trace; }

MN_GENERATOR mn::Routine<> Chop(int& wood, std::string& marks) {
  for (int swing = 0; swing < 3; swing++) {
    co_yield nullptr;
    wood += 2;
    marks += 'x';
    Note("wood " + std::to_string(wood));
  }
}

MN_GENERATOR mn::Routine<> Work(int& wood) {
  std::string marks = "a tally too long for a small string: ";
  co_await Chop(wood, marks);
  Note(marks);
}

MN_GENERATOR mn::Routine<> Camp() {
  int wood = 10;
  int looks = 0;
  co_await mn::WhenAll(Work(wood), mn::WaitUntil([&] { looks++; return wood >= 16; }));
  Note("fire lit with " + std::to_string(wood) + " after " + std::to_string(looks) + " looks");
}

int main() {
  scheduler.StartCoroutine(Camp());
  Record(1);
  mn::Snapshot saved = scheduler.TakeSnapshot();
  std::string first = Record(4);
  std::printf("%s", first.c_str());
  for (int i = 0; i < 2; i++) {
    scheduler.Restore(saved);
    std::puts(Record(4) == first ? "same" : "different");
  }
}
