#include <movenext/movenext.hpp>

struct Counter {
  MN_GENERATOR mn::Enumerator<int> Next() {
    co_yield ++count;
  }
  int count = 0;
};
