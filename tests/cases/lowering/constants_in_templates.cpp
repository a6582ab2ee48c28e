// std: c++20
// A const variable of a template stays a constant, and only where it is one.
#include <movenext/movenext.hpp>
#include <array>
#include <string>
#include "trace.hpp"

template <int kSide>
MN_GENERATOR mn::Enumerator<int> Chain() {
  const int width = kSide;
  const int area = width * width;
  const char narrowed{area};
  co_yield 0;
  if constexpr (area > 2) co_yield width + narrowed;
}

template <class T>
MN_GENERATOR mn::Enumerator<int> Copied(T value) {
  const auto copy = value;
  const auto both = std::array<T, 2>{value, value};
  static_assert(both.size() == 2 && std::size(both) == 2);
  co_yield both[1][0];
  if constexpr (requires { copy.substr(1); }) {
    co_yield static_cast<int>(copy.size());
  } else {
    co_yield static_cast<int>(std::array<int, copy.size()>().size()) + copy[0];
  }
}

struct Policy {
  static constexpr int kCount = 2;
};

template <class Base>
struct Host : Base {
  int value = 5;

  MN_GENERATOR mn::Enumerator<int> Sizes() {
    const int count = Base::kCount;
    static const int shared = Base::kCount + 1;
    std::array<int, count + shared> cells{};
    co_yield 0;
    co_yield static_cast<int>(cells.size());
  }
  void Generic() {
    auto adds = [this](auto step) MN_GENERATOR -> mn::Enumerator<int> { co_yield value + step; };
    Drain(adds(1));
  }
};

template <int kSize, class Traits>
auto Outlives(int& lasting) {
  const int size = kSize;
  const int count = Traits::kCount;
  constexpr int twice = 2 * kSize;
  return [&]() MN_GENERATOR -> mn::Enumerator<int> {
    co_yield lasting + size + count;
    co_yield static_cast<int>(std::array<int, twice>().size()) + twice;
  };
}

template <int kSize>
MN_GENERATOR mn::Enumerator<int> Branches(int seed) {
  int early = seed + 1;
  if constexpr (kSize > 1) {
    std::printf("%d\n", early);
  } else {
    union {
      int whole;
      char part;
    };
    whole = seed;
    co_yield 0;
    co_yield whole;
  }
}

template <class... States>
MN_GENERATOR mn::Enumerator<int> Named(States... state) {
  (co_yield state, ...);
}

int main() {
  Drain(Chain<2>());
  Drain(Copied(std::string("abc")));
  Drain(Copied(std::array<int, 2>{1, 2}));
  Host<Policy> host;
  Drain(host.Sizes());
  host.Generic();
  int lasting = 1;
  const auto closure = Outlives<3, Policy>(lasting);
  Drain(closure());
  Drain(Branches<1>(5));
  Drain(Branches<2>(5));
  Drain(Named(7, 8));
}
