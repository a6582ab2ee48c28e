// A constant expression may use a local or a parameter whose value it does not read.
#include <movenext/movenext.hpp>
#include <array>
#include <iterator>
#include <string>
#include <tuple>
#include "trace.hpp"

MN_GENERATOR mn::Enumerator<int> Sizes() {
  int cells[] = {1, 2, 3};
  std::array<std::string, 2> names{"a", "bc"};
  const auto twice = [](int n) { return 2 * n; };
  co_yield 0;
  static_assert(std::size(cells) == 3 && names.size() == 2);
  constexpr int six = twice(3);
  const auto count = std::size(cells);
  std::array<int, count + names.size()> both{};
  int copy[std::size(cells)] = {cells[0]};
  co_yield six;
  co_yield static_cast<int>(both.size() + names[1].size()) + copy[0] + twice(cells[2]);
}

template <class Tuple, class Index, class Flag>
MN_GENERATOR mn::Enumerator<int> Tags(Tuple tuple, Index index, Flag flag) {
  co_yield std::get<index>(tuple);
  if constexpr (flag) co_yield std::get<index.value + 1>(tuple);
}

MN_GENERATOR mn::Enumerator<int> Aligned() {
  constexpr int line = 32;
  alignas(line) char bytes[3] = {};
  co_yield 0;
  co_yield static_cast<int>(__alignof__(bytes)) + bytes[0];
}

int main() {
  Drain(Sizes());
  Drain(Tags(std::tuple(4, 5), std::integral_constant<std::size_t, 0>(), std::true_type()));
  Drain(Aligned());
}
