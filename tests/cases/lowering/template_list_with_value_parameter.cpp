// A braced list that outlives a suspension may hold a template's value parameter.
#include <cstdio>
#include <initializer_list>
#include <movenext/movenext.hpp>

template <int kFirst>
MN_GENERATOR mn::Enumerator<int> Lists(int second) {
  std::initializer_list<int> named = {kFirst, second};
  for (int each : {kFirst + 10, second + 10}) co_yield each;
  for (int each : named) co_yield each;
}

int main() {
  for (int each : Lists<1>(2)) std::printf("%d\n", each);
}
