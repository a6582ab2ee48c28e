// ElementsOf takes every kind of source, and a nested exception arrives at the parent's yield.
#include <movenext/movenext.hpp>
#include <string>
#include <utility>
#include "trace.hpp"

MN_GENERATOR mn::Machine<int> Inline() { co_yield 1; }
MN_GENERATOR mn::Enumerable<int> Recipe(int n) { co_yield n++; }
MN_GENERATOR mn::Enumerator<int> Three() {
  for (int i = 3; i < 6; i++) co_yield i;
}
MN_GENERATOR mn::Enumerator<int> Failing(const Trace& argument) {
  Trace inner("inner");
  co_yield 8;
  throw argument.name;
}

MN_GENERATOR mn::Enumerator<int> All() {
  co_yield mn::ElementsOf(Inline());
  auto recipe = Recipe(2);
  co_yield mn::ElementsOf(recipe);
  co_yield mn::ElementsOf(recipe);
  auto named = Three();
  co_yield mn::ElementsOf(std::move(named));
  co_yield mn::ElementsOf(mn::Enumerator<int>());
  short row[] = {6, 7};
  co_yield mn::ElementsOf(row);
  co_yield mn::ElementsOf(std::string("AB"));
  try {
    co_yield mn::ElementsOf(Failing(Trace("argument")));
    co_yield -1;
  } catch (const char* name) {
    std::printf("caught %s\n", name);
  }
  co_yield 9;
}

int main() { Drain(All()); }

// lowered only: it enumerates an Enumerable twice
