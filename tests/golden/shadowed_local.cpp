#include <movenext/movenext.hpp>

MN_GENERATOR mn::Enumerator<int> Both() {
  {
    int n = 1;
    co_yield 0;
    co_yield n;
  }
  {
    long n = 2;
    co_yield 0;
    co_yield static_cast<int>(n);
  }
}
