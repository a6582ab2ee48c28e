#include <movenext/movenext.hpp>

MN_GENERATOR mn::Enumerable<int> Range(int from, int to) {
  while (from < to) co_yield from++;
}
