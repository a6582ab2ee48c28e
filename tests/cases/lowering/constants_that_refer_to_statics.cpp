// A reference or a pointer to a static local is a constant, though that local is initialised by code.
#include <cstdio>
#include <movenext/movenext.hpp>
#include <type_traits>

int First() {
  std::puts("first");
  return 7;
}

MN_GENERATOR mn::Enumerator<int> Refers() {
  static int total = First();
  int& same = total;
  int& again = same;
  constexpr int* address = &total;
  static int* kept = &total;
  constexpr int size = sizeof(total);
  std::decay_t<decltype(again)> copy = again++;
  decltype(address) other = address;
  decltype(kept) last = kept;
  char bytes[size] = {};
  const auto read = [&] { return *kept + same; };
  co_yield copy;
  co_yield *other + *last + bytes[0] + read() + copy;
}

int main() {
  for (int pass = 0; pass < 2; pass++) {
    for (const int each : Refers()) std::printf("%d\n", each);
  }
}
