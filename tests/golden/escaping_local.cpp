#include <movenext/movenext.hpp>

void Watch(int*);
MN_GENERATOR mn::Enumerator<int> Watched() {
  int value = 0;
  Watch(&value);
  co_yield 1;
}
