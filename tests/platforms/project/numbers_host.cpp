#include <cstdio>

#include "numbers.hpp"

int main() {
  for (const int square : Squares(3)) std::printf("%d ", square);
  try {
    mn::Scheduler().StartCoroutine(Idle());
  } catch (const mn::Error&) {
    std::puts("and a routine of the other copy is refused");
  }
}
