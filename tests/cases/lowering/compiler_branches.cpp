// Each compiler takes its own branch, and all branches print the same.
#include <movenext/movenext.hpp>

#include <cstdio>
#include <string>

#if defined(__clang__)
#define BUILT_BY_GCC 0
#else
#define BUILT_BY_GCC 1
#endif

MN_GENERATOR mn::Enumerator<int> Branches(int base) {
#if defined(__clang__)
  int first = base + 1;
  co_yield first;
#elif __GNUC__ >= 7
  const std::string first(static_cast<std::size_t>(base) + 1, 'x');
  co_yield static_cast<int>(first.size());
#endif
  int later = 0;
#if BUILT_BY_GCC
  int* const alias = &later;
  co_yield 20;
  *alias = 30;
#else
  co_yield 20;
  later = 30;
#endif
  const auto inner = [](int from) MN_GENERATOR -> mn::Enumerator<int> {
#ifndef __clang__
    from += 0;
#endif
    co_yield from;
  };
  co_yield mn::ElementsOf(inner(later));
  co_yield __LINE__;
}

#ifdef __clang__
MN_GENERATOR mn::Enumerator<int> Whole() { co_yield 50; }
#else
MN_GENERATOR mn::Enumerator<int> Whole() { co_yield 25 * 2; }
#endif

int main() {
  for (const int value : Branches(9)) std::printf("%d\n", value);
  for (const int value : Whole()) std::printf("%d at %d\n", value, __LINE__);
}
