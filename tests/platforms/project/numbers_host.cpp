#include <cstdio>
#include <movenext/save.hpp>

#include "numbers.hpp"

namespace {

MN_GENERATOR MN_SAVEABLE mn::Routine<> Fade() {
  double (*const curve)(double) = mn::ease::InQuad;
  co_yield nullptr;
  std::printf("%.2f\n", curve(0.5));
}

}  // namespace

int main() {
  for (const int square : Squares(3)) std::printf("%d ", square);

  mn::Scheduler scheduler;
  int ticks = 0;
  const mn::Coroutine<> counting = scheduler.StartCoroutine(Count(ticks));
  const mn::Snapshot snapshot = scheduler.TakeSnapshot();
  scheduler.Tick(0.1);
  scheduler.Restore(snapshot);
  scheduler.Tick(0.1);
  counting.Stop();
  std::printf("%d ", ticks);

  scheduler.StartCoroutine(Fade());
  const mn::Names names;
  mn::Load(scheduler, mn::Save(scheduler, names), names);
  scheduler.Tick(0.1);
}
