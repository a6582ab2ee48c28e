// g++ 12 crashes on a template's value parameter among braces in `decltype`, which is how the type of an
// expression is worked out in front of the class.
#include <initializer_list>
#include <movenext/movenext.hpp>
#include <vector>

#include "trace.hpp"

int Total(std::initializer_list<int> values) {
  int total = 0;
  for (const int value : values) total += value;
  return total;
}

std::vector<int> Ones(int count) { return std::vector<int>(static_cast<std::size_t>(count), 1); }

auto Unnameable(int count) {
  struct Range : std::vector<int> {};
  return Range{Ones(count)};
}

template <int kSize>
MN_GENERATOR mn::Enumerator<int> Lists() {
  for (const int one : Unnameable(Total({kSize, 1}))) co_yield one;
  auto copied = Unnameable(Total({kSize + 1}));
  auto&& extended = Unnameable(Total({2, kSize}));
  for (const int element : {kSize, 7}) co_yield element;
  co_yield static_cast<int>(copied.size() + extended.size());
  if constexpr (kSize > 0) {
    for (const int one : Ones(Total({kSize, ((co_yield 5), Total({1}))}))) co_yield one;
  }
}

int main() { Drain(Lists<1>()); }
