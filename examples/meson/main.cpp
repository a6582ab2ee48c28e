#include <cstdio>
#include <movenext/movenext.hpp>

#ifndef FROM
#define FROM 10
#endif

namespace {

MN_GENERATOR mn::Routine<> Countdown() {
  for (int left = FROM; left > 0; left--) {
    std::printf("%d ", left);
    co_yield mn::WaitForSeconds(1);
  }
  std::puts("lift-off");
}

}  // namespace

int main() {
  mn::Scheduler scheduler;
  scheduler.StartCoroutine(Countdown());
  while (scheduler.Count() != 0) scheduler.Tick(0.25);
}
