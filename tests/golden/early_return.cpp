#include <movenext/movenext.hpp>

MN_GENERATOR mn::Enumerator<int> Maybe(bool skip) {
  if (skip) co_return;
  co_yield 1;
}
