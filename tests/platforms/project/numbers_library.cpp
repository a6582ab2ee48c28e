#include "numbers.hpp"

MN_GENERATOR mn::Enumerator<int> Squares(int count) {
  for (int each = 1; each <= count; each++) {
    const int square = each * each;
    co_yield square;
  }
}

MN_GENERATOR mn::Routine<> Idle() { co_yield nullptr; }
