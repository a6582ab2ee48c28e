#include <movenext/movenext.hpp>

MN_GENERATOR mn::Enumerator<int> Ids() {
  static int next = 0;
  co_yield ++next;
}
