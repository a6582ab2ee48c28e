// The source draws no warning, so the generated code must not.
#include <movenext/movenext.hpp>
#include <type_traits>
#include <utility>

#include "trace.hpp"

// The only use of `kept` and `passing` that does not set them is in a type, which the class spells otherwise.
MN_GENERATOR mn::Enumerator<int> OnlySet() {
  int kept = 6;
  kept++;
  decltype(kept) first = 1;
  co_yield 0;
  {
    int passing = 6;
    passing++;
    std::decay_t<decltype(passing)> second = 2;
    co_yield first;
    co_yield second;
  }
}

#ifdef __clang__
#pragma clang diagnostic error "-Wshadow"
#endif

struct Names {
  static constexpr int MoveNext = 4;

  // A body that needs `MoveNext` goes in a function whose parameters would be `state` and `current`.
  static void BesideBindings() {
    const auto [state, current] = std::pair(1, 2);
    Drain([](int sum) MN_GENERATOR -> mn::Enumerator<int> { co_yield sum + MoveNext; }(state + current));
  }
};

int shared = 3;

// The reference is a constant, so it becomes static, and the inner generator's class has its name too.
MN_GENERATOR mn::Enumerator<int> Outer() {
  int& alias = shared;
  const auto inner = [&]() MN_GENERATOR -> mn::Enumerator<int> { co_yield alias++; };
  co_yield mn::ElementsOf(inner());
  co_yield alias;
}

// `kept` and `count` become fields.
MN_GENERATOR mn::Enumerator<int> BesideClass(int count) {
  int kept = count + 1;
  co_yield 0;
  struct Helper {
    int Sum(int kept, int count) const { return kept + count; }
  };
  co_yield Helper().Sum(kept, count);
}

int main() {
  Drain(OnlySet());
  Names::BesideBindings();
  Drain(Outer());
  Drain(BesideClass(4));
}
