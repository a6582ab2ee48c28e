#include <movenext/movenext.hpp>

int Roll();
MN_GENERATOR mn::Enumerator<int> Twice() {
  if (int roll = Roll(); roll > 3) {
    co_yield roll;
    co_yield roll;
  }
}
