#include <movenext/movenext.hpp>

MN_GENERATOR mn::Machine<int> Naturals() {
  for (int n = 0;; n++) co_yield n;
}
