#include <movenext/movenext.hpp>

template <class... Numbers>
MN_GENERATOR mn::Enumerator<int> Total(Numbers... numbers) {
  co_yield (numbers + ... + 0);
}
