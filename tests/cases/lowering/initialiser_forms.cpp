// std: c++20
// Rarer ways to declare and initialise a local that outlives a suspension.
#include <cstdint>
#include <string>
#include "routines.hpp"
#include "trace.hpp"

using Lanes = int __attribute__((vector_size(16), may_alias));
struct Cell {
  int value;
  explicit operator int&() { return value; }
};
struct [[nodiscard]] Receipt {};

MN_GENERATOR mn::Enumerator<int> Forms(int* __restrict out) {
  int listed[](Say(1), Say(2));
  const std::string& text{"braced"};
  Cell cell{3};
  int& converted(cell);
  Lanes lanes = {4, 5, 6, 7};
  const Lanes fixed{lanes + lanes};
  float floats __attribute__((vector_size(16))) = {8, 9, 10, 11};
  static union {
    int shared;
    char low;
  };
  shared = 12;
  co_yield 0;
  *out = listed[1] + text[0] + converted + lanes[1] + fixed[2] + static_cast<int>(floats[1]) + shared;
  using Row = int[];
  for (int each : Row{Say(13), 14}) co_yield each;
  for (typedef long Wide; true;) {
    Wide wide = *out;
    co_yield 0;
    co_yield static_cast<int>(wide);
    break;
  }
}

template <class T>
MN_GENERATOR mn::Enumerator<int> MayRefer(T value) {
  T braced{value};
  T parenthesised(value);
  co_yield ++braced;
  co_yield ++parenthesised;
}

template <class T>
MN_GENERATOR mn::Enumerator<int> Allocates() {
  auto* made = new T();
  co_yield *made;
  co_yield *new (made) T(1);
  delete made;
}

template <class Function>
MN_GENERATOR mn::Enumerator<int> Decays(Function function) {
  co_yield function(15);
}

MN_GENERATOR mn::Routine<int> Comma() { co_return Say(16), 17; }

MN_GENERATOR mn::Routine<> Discards(std::uint8_t flags) {
  static_cast<void>(co_await After(Receipt()));
  const std::uint8_t masked = flags & co_await After(std::uint8_t(3));
  Say(masked + co_await Comma());
}

MN_GENERATOR mn::Enumerator<std::initializer_list<int>> Lists() { co_yield {Say(18), 19}; }

int main() {
  int out = 0;
  Drain(Forms(&out));
  Drain(MayRefer<int&>(out));
  Drain(MayRefer<int>(out));
  Drain(Allocates<int>());
  Drain(Decays<int(int)>(Say));
  Run(Discards(7));
  for (const auto list : Lists()) Say(*list.begin());
}
