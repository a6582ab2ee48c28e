#include <movenext/movenext.hpp>

#include <cstdio>
#include <memory>
#include <vector>

struct Note {
  const char* text;
  ~Note() { std::printf("~%s\n", text); }
};

MN_GENERATOR mn::Routine<int> Hold(std::shared_ptr<Note> note, int frames) {
  co_yield mn::WaitForFrames(frames);
  if (frames == 3) throw frames;
  co_return frames + (note ? 0 : 1);
}
std::shared_ptr<Note> Noted(const char* text) { return std::shared_ptr<Note>(new Note{text}); }

struct Door {
  mn::Signal opened;
};

MN_GENERATOR mn::Routine<> Waits(Door* door) {
  co_yield mn::WhenAll(Hold(Noted("a"), 1), Hold(Noted("b"), 2));
  if (co_await mn::WhenAny(Hold(Noted("c"), 5), Hold(Noted("d"), 1)) == 1) std::puts("second");
  const int value = co_await mn::StartCoroutine(Hold(Noted("e"), 2));
  std::printf("%d\n", value);
  try {
    co_await mn::WhenAll(Hold(Noted("f"), 3), Hold(Noted("g"), 9));
  } catch (int) {
    std::puts("thrown after");
  }
  try {
    co_await mn::WhenAny(std::vector<mn::Routine<>>());
  } catch (const mn::InvalidOperation&) {
    std::puts("thrown before");
  }
  co_await door++->opened;
  co_yield mn::WaitUntil([note = Noted("h")] { return note == nullptr; });
}

int main() {
  mn::Scheduler scheduler;
  Door door;
  const auto waits = scheduler.StartCoroutine(Waits(&door));
  for (int frame = 0; frame < 12; frame++) {
    scheduler.Tick(0.1);
    door.opened.Fire();
  }
  std::puts("stop");
  waits.Stop();
}
