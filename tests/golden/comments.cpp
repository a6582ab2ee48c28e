#include <movenext/movenext.hpp>

MN_GENERATOR mn::Enumerator<int> Explained() {
  // Before.
  co_yield 1;  // Beside.

  /* After a gap. */
  co_yield 2;
}
