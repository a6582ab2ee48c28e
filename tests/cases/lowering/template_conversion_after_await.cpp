// Only an instantiation shows that an argument is converted. That still follows the await to its left.
#include <cstdio>
#include <movenext/movenext.hpp>
#include <utility>

struct Converted {
  Converted(int number) { std::printf("converted %d\n", number); }
};

struct Pair {
  Pair(int, const Converted&) {}
  int Take(int first, Converted) const { return first; }
};

int Take(int first, const Converted&) { return first; }

int Logged(int number) {
  std::printf("logged %d\n", number);
  return number;
}

MN_GENERATOR mn::Routine<int> Ask(bool fails) {
  co_await nullptr;
  if (fails) throw 1;
  co_return 5;
}

template <class T>
MN_GENERATOR mn::Routine<T> Caller(T pair, bool fails) {
  const int two = 2;
  try {
    Take(co_await Ask(fails), 1);
  } catch (int) {
    std::puts("call");
  }
  try {
    pair.Take(co_await Ask(fails), two);
  } catch (int) {
    std::puts("member");
  }
  try {
    [[maybe_unused]] const T built(co_await Ask(fails), 3);
  } catch (int) {
    std::puts("constructor");
  }
  Take(Logged(co_await Ask(false)), 4);
  co_return T(Logged(co_await Ask(false)), 5);
}

struct Stream {
  Stream operator>>(Converted) const { return {}; }
  void Put(int, int, int) const {}
};

Stream Open(int number) {
  Logged(number);
  return {};
}

template <class T, class... Rest>
MN_GENERATOR mn::Routine<T> InOrder(T stream, Rest... rest) {
  stream.Put(co_await Ask(false), Logged(rest)...);
  co_return Open(co_await Ask(false)) >> 8;
}

template <int kNumber>
MN_GENERATOR mn::Enumerator<int> InBraces() {
  const auto [first, second] = std::pair<int, int>{((co_yield kNumber), Logged(9)), Logged(10)};
  co_yield first + second;
}

int main() {
  for (const int each : InBraces<1>()) Logged(each);
  mn::Scheduler scheduler;
  for (const bool fails : {false, true}) {
    scheduler.StartCoroutine(Caller(Pair(0, 0), fails));
    for (int frame = 0; frame < 8; frame++) scheduler.Tick(0.1);
  }
  scheduler.StartCoroutine(InOrder(Stream(), 6, 7));
  for (int frame = 0; frame < 4; frame++) scheduler.Tick(0.1);
}
