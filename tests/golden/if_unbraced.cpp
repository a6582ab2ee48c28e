#include <movenext/movenext.hpp>

MN_GENERATOR mn::Enumerator<int> Positive(int n) {
  if (n > 0) co_yield n;
}
