// In a template Clang leaves casts and constructions unresolved even where no type depends on it.
#include <movenext/movenext.hpp>
#include <vector>
#include "trace.hpp"

static int operator+(const Trace&, int n) { return n; }
static Trace Make(const char* name) { return Trace(name); }

MN_GENERATOR mn::Enumerator<int> Count(int n) {
  Trace local("count");
  while (n > 0) co_yield n--;
}

template <class T, int kSize>
MN_GENERATOR mn::Enumerator<int> Unresolved(int n) {
  T constructed(n);
  co_yield mn::ElementsOf(Count(kSize));
  co_yield mn::ElementsOf(std::vector<int>{kSize, n});
  co_yield Make("left") + ((co_yield kSize), constructed);
  co_yield (n > 0 ? Trace("then") : Make("else")) + ((co_yield 0), 1);
  // This constructor takes a reference, so it sees the change.
  co_yield std::pair<int, int>{n, ((co_yield ++n), 0)}.first;
#pragma GCC unroll 2
  for (int i = 0; i < 4; i++) constructed += i;
  co_yield constructed;
}

int main() {
  AbandonAtEachYield([] { return Unresolved<int, 1>(3); });
}
