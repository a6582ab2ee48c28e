// Describe gives each function on the stack with its file, its line and its live locals.
// lowered only: a native coroutine cannot be copied or described
#include <movenext/movenext.hpp>
#include "frames.hpp"

static int innerLine, outerLine;

MN_GENERATOR mn::Enumerator<int> Climb(int floors) {
  {
    int expired = 77;
    co_yield 0;
    co_yield expired;
  }
  innerLine = __LINE__ + 1;
  for (int rung = 40; rung < 40 + floors; rung++) co_yield rung;
}

MN_GENERATOR mn::Enumerator<int> Patrol() {
  int laps = 123;
  outerLine = __LINE__ + 1;
  co_yield mn::ElementsOf(Climb(5));
  int unborn = laps;
  co_yield 0;
  co_yield unborn;
}

int main() {
  auto patrol = Patrol();
  Advance(patrol, 4);
  const std::string text = patrol.Describe();
  auto has = [&](const std::string& part) { return text.find(part) != std::string::npos ? "yes" : "no"; };
  for (const char* part : {"Patrol", "Climb", "describe_live_locals.cpp", "laps = 123", "floors = 5", "rung = 41",
                           "expired", "unborn"})
    std::printf("%s: %s\n", part, has(part));
  std::printf("lines: %s %s\n", has(std::to_string(outerLine)), has(std::to_string(innerLine)));
  std::printf("goes on:%s\n", Rest(patrol).c_str());
}
