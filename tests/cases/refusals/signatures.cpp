// Every fault of a file is reported in one run.
#include <movenext/movenext.hpp>
#include <memory>
#include <vector>

mn::Machine<int> Later();
int Early() { return Later().MoveNext(); }  // error: before its definition
MN_GENERATOR mn::Machine<int> Later() { co_yield 1; }

MN_GENERATOR mn::Machine<int> Recursive(int n) {
  for (int m : Recursive(n - 1)) co_yield m;  // error: mn::Enumerator
}

mn::Machine<int> Forwards() { return Later(); }  // error: auto
using Alias = mn::Machine<int>;  // error: auto

auto unmarked = []() -> mn::Enumerator<int> { co_yield 1; };  // error: after the lambda's parameters

template <class Result>
MN_GENERATOR Result Unknown() {  // error: mn::Enumerator
  co_yield 1;
}
auto once = Unknown<mn::Enumerator<int>>();
auto often = Unknown<mn::Enumerable<int>>();

MN_GENERATOR mn::Enumerable<int> Owners(std::vector<std::unique_ptr<int>> owners) {  // error: owners
  co_yield *owners[0];
}

template <class state>
MN_GENERATOR mn::Enumerator<int> Clash() {  // error: rename
  co_yield 1;
}
