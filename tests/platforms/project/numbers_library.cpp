#include "numbers.hpp"

MN_GENERATOR mn::Enumerator<int> Squares(int count) {
  for (int each = 1; each <= count; each++) {
    const int square = each * each;
    co_yield square;
  }
}

MN_GENERATOR mn::Routine<> Count(int& ticks) {
  const mn::Finally guard{[&] { ticks = -ticks; }};
  for (;; ticks++) co_yield mn::WaitForSeconds(mn::Time().fixedDeltaTime);
}
