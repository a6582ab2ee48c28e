// A mark that a macro uses twice, and marks on functions that hand on another's generator.
#include <movenext/movenext.hpp>
#include <cstdio>
#include <cstdlib>

using Ints = mn::Enumerator<int>;

#define PAIR(mark, a, b) mark Ints a() { co_yield 1; } int Between##a() { return 0; } mark Ints b() { co_yield 2; }
#define NESTED(mark) PAIR(mark, Third, Fourth)
#define LAMBDAS(mark) const auto outer = []() mark -> Ints { co_yield mn::ElementsOf([]() mark -> Ints { co_yield 3; }()); };
PAIR(MN_GENERATOR, First, Second)
NESTED(MN_GENERATOR)
LAMBDAS(MN_GENERATOR)

MN_GENERATOR Ints Forwards(bool flag) { if (flag) return First(); else return Second(); }
MN_GENERATOR Ints Throws() { throw 1; }
MN_GENERATOR Ints Aborts() { std::abort(); }
MN_GENERATOR Ints Loops(int n) { while (true) if (n++ > 1) return First(); }
template <class T> MN_GENERATOR Ints Chosen() { if constexpr (sizeof(T) == 1) return First(); else return Second(); }

struct Holder {
  Holder() : make([]() MN_GENERATOR -> Ints { co_yield 4; }) {}
  Ints (*make)();
};

int main() {
  for (auto* make : {First, Second, Third, Fourth, +outer, Holder().make, Chosen<char>})
    for (int value : make()) std::printf("%d\n", value);
}
