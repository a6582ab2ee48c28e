#include <movenext/movenext.hpp>

MN_GENERATOR mn::Enumerator<int> Odd(int limit) {
  for (int n = 0;; n++) {
    if (n >= limit) break;
    if (n % 2 == 0) continue;
    co_yield n;
  }
}
