#include <movenext/movenext.hpp>

MN_GENERATOR mn::Enumerator<int> Scaled(int by) {
  auto scale = [by](int n) { return n * by; };
  co_yield scale(1);
  co_yield scale(2);
}
