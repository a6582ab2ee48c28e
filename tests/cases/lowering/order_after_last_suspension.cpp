// The arguments after a call's last suspension go left to right too, under a compiler that would go backwards.
#include <movenext/movenext.hpp>
#include <cstdio>

int Bump(int& number) { return ++number; }
void Show(int first, int second, int third) { std::printf("%d %d %d\n", first, second, third); }

MN_GENERATOR mn::Routine<int> Ask() {
  co_yield nullptr;
  co_return 10;
}

template <class T>
MN_GENERATOR mn::Routine<> Script(T count) {
  int number = 0;
  Show(co_await Ask(), Bump(number), number);
  Show(0, (co_await Ask()) + Bump(number), number);
  Show(co_await Ask(), Bump(count), count);
  // GCC 12 crashes if this comma leaves a cast to void among the braces.
  const int cells[2] = {((co_yield nullptr), Bump(count))};
  Show(cells[0], cells[1], count);
}

int main() {
  mn::Scheduler scheduler;
  scheduler.StartCoroutine(Script(5));
  while (scheduler.Count() != 0) scheduler.Tick(0.25);
}
