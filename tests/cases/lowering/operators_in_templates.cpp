// Unresolved operators and braces round a suspension, with overloads in sight that the instantiation does not use.
#include <movenext/movenext.hpp>
#include <algorithm>
#include <vector>
#include "trace.hpp"

struct Mask {
  int bits;
};
Mask operator&&(Mask a, Mask b) { return {a.bits & b.bits}; }
Mask operator||(Mask a, Mask b) { return {a.bits | b.bits}; }
Mask operator,(Mask a, Mask /*b*/) { return a; }
inline Mask operator*(const int& scale, Mask mask) { return {scale * mask.bits}; }

template <class T>
MN_GENERATOR mn::Routine<T> After(T value) {
  std::puts("awaited");
  co_yield nullptr;
  co_return value;
}

template <class T>
MN_GENERATOR mn::Routine<> Decide(T known, T scale) {
  std::printf("%d\n", known && co_await After(T(1)));
  std::printf("%d\n", known || co_await After(T(0)));
  std::printf("%d\n", (++known, co_await After(known)));
  std::printf("%d\n", (scale * co_await After(Mask{known})).bits);
}

struct Point {
  int x;
  int y;
};
int Total(std::initializer_list<int> values);

template <class T>
struct Mover {
  T position = 1;

  MN_GENERATOR mn::Routine<T> Step() {
    co_yield nullptr;
    co_return ++position;
  }
  // Each `position` is read before the step that changes it.
  MN_GENERATOR mn::Routine<Point> Lists() {
    const Point declared{position, co_await Step()};
    const int made = Point{position, co_await Step()}.x;
    const std::vector<T> listed{position, co_await Step()};
    const int total = co_await After(Total({position, co_await Step()}));
    const int least = std::min(std::max(position, 9), co_await Step() + 10);
    std::printf("%d %d %d %d %d\n", declared.x, made, listed[0], total, least);
    co_return {position, co_await Step()};
  }
  MN_GENERATOR mn::Routine<> Show() { std::printf("%d\n", (co_await Lists()).x); }
};

int Total(std::initializer_list<int> values) { return values.begin()[0] * 10 + values.begin()[1]; }

int main() {
  mn::Scheduler scheduler;
  Mover<int> mover;
  scheduler.StartCoroutine(mover.Show());
  while (scheduler.Count() > 0) scheduler.Tick(0.1);
  for (const int known : {0, 1}) {
    scheduler.StartCoroutine(Decide(known, 3));
    for (int frame = 0; frame < 5; frame++) scheduler.Tick(0.1);
  }
}
