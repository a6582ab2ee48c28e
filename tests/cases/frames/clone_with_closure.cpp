// A closure that captured a local by reference never lets a clone write to the original's local.
// lowered only: a native coroutine cannot be copied or described
#include <movenext/movenext.hpp>
#include <functional>
#include "frames.hpp"

MN_GENERATOR mn::Enumerator<int> Direct() {
  int total = 0;
  auto add = [&](int n) { total += n; };
  for (int i = 1; i <= 3; i++) {
    add(i);
    co_yield total;
  }
}

MN_GENERATOR mn::Enumerator<int> Erased() {
  int total = 0;
  std::function<void(int)> add;
  co_yield -1;
  add = [&total](int n) { total += n; };
  for (int i = 1; i <= 3; i++) {
    add(i * 10);
    co_yield total;
  }
}

int main() {
  ExpectIndependentOrRefused(Direct, 2);
  ExpectIndependentOrRefused(Erased, 3);
}
