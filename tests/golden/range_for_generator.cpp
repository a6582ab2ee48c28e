#include <movenext/movenext.hpp>

MN_GENERATOR mn::Enumerator<int> Doubled(mn::Enumerator<int> source) {
  for (int n : source) co_yield 2 * n;
}
