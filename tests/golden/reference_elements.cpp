#include <movenext/movenext.hpp>

MN_GENERATOR mn::Enumerator<int&> Both(int& first, int& second) {
  co_yield first;
  co_yield second;
}
