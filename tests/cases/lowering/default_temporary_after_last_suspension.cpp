// In a template, the temporary of a default argument lasts to the end of the full expression.
#include <movenext/movenext.hpp>
#include <cstdio>

struct Loud { ~Loud() { std::puts("ended"); } };
struct Flag { int value; };
int Pass(int value, const Loud& = Loud()) { return value; }
int Say() { return std::puts("right"); }
int operator&&(Flag left, Flag) { std::puts("joined"); return left.value; }

template <class T>
MN_GENERATOR mn::Enumerator<T> Both(T first) {
  const int joined = Flag{Pass((co_yield first, 2))} && Flag{Say()};
  co_yield joined;
}

int main() {
  for (int value : Both(1)) std::printf("%d\n", value);
}
