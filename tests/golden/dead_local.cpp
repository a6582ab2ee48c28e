#include <movenext/movenext.hpp>

int Roll();
MN_GENERATOR mn::Enumerator<int> Rolls() {
  for (;;) {
    int roll = Roll();
    co_yield roll + 1;
  }
}
