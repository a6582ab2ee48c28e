#include <movenext/movenext.hpp>

MN_GENERATOR mn::Enumerator<int> GetCounter() {
  for (int count = 0; count < 10; count++) co_yield count;
}
