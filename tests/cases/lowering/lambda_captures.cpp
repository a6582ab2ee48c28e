// What a generator lambda's captures mean: packs, copies in a closure further out, and hidden names.
#include <movenext/movenext.hpp>
#include <string>
#include "trace.hpp"

int Kind(int& /*value*/) { return 1; }
int Kind(const int& /*value*/) { return 2; }
int Kind(int&& /*value*/) { return 3; }

template <class... Values>
void Packs(Values&&... values) {
  auto copies = [values...]() MN_GENERATOR -> mn::Enumerator<int> {
    (co_yield values, ...);
    co_yield (0 + ... + Kind(values));
    auto total = [&] { return (0 + ... + values); };
    co_yield static_cast<int>(sizeof...(values));
    co_yield total();
  };
  Drain(copies());
  auto changes = [&]() MN_GENERATOR -> mn::Enumerator<int> {
    (co_yield ++values, ...);
    (co_yield Kind(std::forward<decltype(values)>(values)), ...);
  };
  Drain(changes());
}

void Nested() {
  int count = 4;
  auto fixed = [count] {
    auto inner = [&]() MN_GENERATOR -> mn::Enumerator<int> {
      co_yield Kind(count);
      co_yield count;
    };
    Drain(inner());
  };
  auto changing = [=](auto step) mutable {
    auto inner = [&]() MN_GENERATOR -> mn::Enumerator<int> {
      co_yield Kind(count);
      co_yield count += step;
    };
    Drain(inner());
  };
  auto generic = [=](auto step) {
    auto inner = [&]() MN_GENERATOR -> mn::Enumerator<int> {
      co_yield Kind(count);
      co_yield count + step;
    };
    Drain(inner());
  };
  fixed();
  changing(1);
  generic(2);
}

#pragma GCC diagnostic ignored "-Wshadow"
void Hidden(int level) {
  auto generator = [&]() MN_GENERATOR -> mn::Enumerator<int> {
    co_yield level;
    int level = 9;
    std::printf("%d\n", level);
  };
  Drain(generator());
}

// The discarded branch is not valid for these arguments, and is never instantiated.
template <class T>
MN_GENERATOR mn::Enumerator<int> Discards(T value) {
  if constexpr (sizeof(char) == 2) {
    auto size = [value] { return value.size(); };
    co_yield 0;
    co_yield size();
  } else {
    co_yield value;
  }
}

int main() {
  int second = 2;
  Packs(1, second);
  std::printf("%d\n", second);
  Packs();
  Nested();
  Hidden(5);
  Drain(Discards(6));
}
