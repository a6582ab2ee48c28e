// std: c++2b
// Syntax that C++23 adds.
#include <movenext/movenext.hpp>
#include <vector>
#include "trace.hpp"

static std::vector<int> Numbers() { return {1, 2}; }

MN_GENERATOR mn::Enumerator<int> Modern(int n) {
  for (using Number = long; Number number : Numbers()) co_yield static_cast<int>(number);
  auto size = 3uz;
  auto twice = [] mutable noexcept { return 2; };
  if (n > 0) {
    co_yield twice();
    goto last;
  }
  co_yield -1;
last:
  co_yield auto(n) + static_cast<int>(size);
}

int main() { Drain(Modern(1)); }
