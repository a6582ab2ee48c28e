#include <cstdio>

#include "primes.hpp"

int main() {
  const char* separator = "";
  for (const int prime : Primes()) {
    if (prime > 30) break;
    std::printf("%s%d", separator, prime);
    separator = " ";
  }
  std::printf("\n");
}
