// An expression that is moved into a statement of its own must not turn into a declaration there.
#include <cstdio>
#include <movenext/movenext.hpp>

struct Printer {
  explicit Printer(int first = 0) : base(first) {}
  void operator[](int more) const { std::printf("%d\n", base + more); }
  int base;
};

MN_GENERATOR mn::Enumerator<int> Prints() {
  int base = 10;
  (Printer(base)[2], co_yield 1);
}

template <class T>
MN_GENERATOR mn::Routine<T> Converts(int number) {
  co_yield nullptr;
  co_return T(number + std::puts("evaluated") * 0);
}

template <class T>
MN_GENERATOR mn::Routine<T> Wraps(int number) {
  co_yield nullptr;
  co_return T(number);
}

int main() {
  for (int each : Prints()) std::printf("yielded %d\n", each);
  mn::Scheduler scheduler;
  scheduler.StartCoroutine(Converts<void>(1));
  scheduler.StartCoroutine(Wraps<void>(2));
  auto wrapped = scheduler.StartCoroutine(Wraps<Printer>(3));
  scheduler.Tick(1);
  wrapped.Value()[4];
}
