#include <movenext/movenext.hpp>

MN_GENERATOR mn::Enumerator<int> Limits() {
  constexpr int kMost = 9;
  co_yield 0;
  co_yield kMost;
}
