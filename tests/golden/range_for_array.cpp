#include <movenext/movenext.hpp>

MN_GENERATOR mn::Enumerator<int> Primes() {
  int primes[] = {2, 3, 5};
  for (int prime : primes) co_yield prime;
}
