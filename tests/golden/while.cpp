#include <movenext/movenext.hpp>

MN_GENERATOR mn::Enumerator<int> Halves(int n) {
  while (n > 0) {
    co_yield n;
    n /= 2;
  }
}
