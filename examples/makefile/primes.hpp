#pragma once

#include <algorithm>
#include <movenext/movenext.hpp>
#include <vector>

MN_GENERATOR inline mn::Enumerator<int> Primes() {
  std::vector<int> found;
  for (int candidate = 2;; candidate++) {
    if (std::any_of(found.begin(), found.end(), [&](int prime) { return candidate % prime == 0; })) continue;
    found.push_back(candidate);
    co_yield candidate;
  }
}
