// An unresolved operator before a suspension, with overloads in sight that the instantiation does not use.
#include <movenext/movenext.hpp>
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

int main() {
  mn::Scheduler scheduler;
  for (const int known : {0, 1}) {
    scheduler.StartCoroutine(Decide(known, 3));
    for (int frame = 0; frame < 5; frame++) scheduler.Tick(0.1);
  }
}
