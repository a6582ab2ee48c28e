#include <movenext/movenext.hpp>

MN_GENERATOR mn::Enumerator<int> Digits(int n) {
  do {
    co_yield n % 10;
    n /= 10;
  } while (n != 0);
}
