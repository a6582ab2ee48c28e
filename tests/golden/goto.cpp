#include <movenext/movenext.hpp>

MN_GENERATOR mn::Enumerator<int> Retry(int tries) {
again:
  co_yield tries;
  if (--tries > 0) goto again;
}
