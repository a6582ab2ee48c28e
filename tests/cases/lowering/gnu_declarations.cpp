// An attribute that makes a local's type, and a label that must be declared at the start of its block.
#include <movenext/movenext.hpp>

#include "trace.hpp"

MN_GENERATOR mn::Enumerator<int> Narrow(int start) {
  __label__ again;
  unsigned behind __attribute__((mode(QI))) = static_cast<unsigned char>(start);
  [[gnu::mode(HI)]] unsigned ahead = 0;
again:
  co_yield ++behind;
  co_yield --ahead;
  if (behind != 0) goto again;
  co_yield static_cast<int>(sizeof behind + sizeof ahead);
}

int main() { Drain(Narrow(254)); }
