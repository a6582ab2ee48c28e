// Cloning a generator that is part-way through another never leaves the inner one shared.
// lowered only: a native coroutine cannot be copied or described
#include <movenext/movenext.hpp>
#include "frames.hpp"

MN_GENERATOR mn::Enumerator<int> Count(int from) {
  for (int i = 0; i < 3; i++) co_yield from + i;
}

MN_GENERATOR mn::Enumerator<int> Bump(int& counter) {
  for (int i = 0; i < 3; i++) co_yield ++counter;
}

MN_GENERATOR mn::Enumerator<int> Loops() {
  for (int n : Count(10)) co_yield n;
}

MN_GENERATOR mn::Enumerator<int> Delegates() {
  co_yield mn::ElementsOf(Count(20));
  co_yield 0;
}

MN_GENERATOR mn::Enumerator<int> Lends() {
  int counter = 30;
  co_yield mn::ElementsOf(Bump(counter));
  co_yield counter;
}

int main() {
  ExpectIndependentOrRefused(Loops, 2);
  ExpectIndependentOrRefused(Delegates, 2);
  ExpectIndependentOrRefused(Lends, 2);
}
