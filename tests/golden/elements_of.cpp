#include <movenext/movenext.hpp>

mn::Enumerator<int> Inner();
MN_GENERATOR mn::Enumerator<int> Outer() {
  co_yield mn::ElementsOf(Inner());
}
