#include <movenext/movenext.hpp>

struct Light {
  MN_GENERATOR mn::Enumerator<int> States() const {
    co_yield state;
  }
  int state = 0;
};
