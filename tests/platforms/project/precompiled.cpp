#include "precompiled.hpp"

#include <cstdio>

int main() {
  for (const int value : Twice(7)) std::printf("%d\n", value);
}
