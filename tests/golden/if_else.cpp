#include <movenext/movenext.hpp>

MN_GENERATOR mn::Enumerator<int> Sign(int n) {
  if (n < 0) {
    co_yield -1;
  } else {
    co_yield 1;
  }
}
