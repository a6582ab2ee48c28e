#include <movenext/movenext.hpp>

int Read();
MN_GENERATOR mn::Enumerator<int> Safe() {
  try {
    co_yield Read();
  } catch (int) {
    co_return;
  }
}
