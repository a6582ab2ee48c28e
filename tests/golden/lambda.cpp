#include <movenext/movenext.hpp>

auto countdown = [](int from) MN_GENERATOR -> mn::Enumerator<int> {
  while (from > 0) co_yield from--;
};
