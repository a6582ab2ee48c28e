// Conversions, lists and overloaded operators round a suspension, whose operands depend on a template.
#include <movenext/movenext.hpp>
#include <algorithm>
#include <cstdio>
#include <vector>

struct Noisy {
  Noisy(int initial) : value(initial) { std::printf("make %d\n", value); }
  // Copies are all alike, since libraries destroy the elements of a vector in different orders.
  Noisy(const Noisy&) : value(0) {}
  ~Noisy() { std::printf("end %d\n", value); }
  int value;
};
struct Number {
  operator int() const { return std::printf("convert %d\n", value); }
  int value;
};
struct Filler {
  Filler& operator,(int value) {
    std::printf("fill %d\n", value);
    return *this;
  }
};
struct Flag {
  int value;
};
Flag operator||(Flag left, int right) { return {left.value + right}; }
struct Pair {
  int first;
  int second;
};

int Total(std::initializer_list<int> values);
int Read(const Noisy& noisy);

template <class T>
MN_GENERATOR mn::Routine<T> Fetch(T value) {
  std::puts("waits");
  co_yield nullptr;
  co_return value;
}

template <class T, class F, class... Rest>
MN_GENERATOR mn::Routine<> Script(T number, F filler, Rest... rest) {
  co_await Fetch(Read(number));
  co_await Fetch(Total({number, rest..., number}));
  co_await Fetch(std::vector<Noisy>{number, number + 1}.size());
  co_await Fetch(std::min<int>(std::max<int>(number, 3), 9));
  co_await Fetch(number > 0 ? Read(Noisy(number)) : co_await Fetch(number));
  const Pair pair{Number{number}, co_await Fetch(number)};
  filler, pair.first, co_await Fetch(number), pair.second;
  std::printf("or %d\n", (Flag{number} || co_await Fetch(number)).value);
}

int Total(std::initializer_list<int> values) { return std::printf("%zu values\n", values.size()); }
int Read(const Noisy& noisy) { return noisy.value; }

int main() {
  mn::Scheduler scheduler;
  scheduler.StartCoroutine(Script(4, Filler(), 5, 6));
  while (scheduler.Count() != 0) scheduler.Tick(0.25);
}
