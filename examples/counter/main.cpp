// A counter, stepped by hand as in C#, and then through a range-for.
#include <cstdio>
#include <movenext/movenext.hpp>

MN_GENERATOR mn::Enumerator<int> GetCounter() {
  for (int count = 0; count < 10; count++) co_yield count;
}

int main() {
  mn::Enumerator<int> counter = GetCounter();
  for (int step = 0; step < 3 && counter.MoveNext(); step++)
    std::printf("stepped to %d\n", counter.Current());
  for (const int count : counter) std::printf("then %d\n", count);
}
