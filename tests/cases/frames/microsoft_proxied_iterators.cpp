// An iterator that goes through a proxy cannot be repointed at a clone's container, but may stay in another.
// lowered only: native coroutines cannot be copied
#include <movenext/movenext.hpp>
#include <cstdio>
#include <deque>
#include <vector>
#define LEVEL 1
#include "microsoft_iterators.hpp"

MN_GENERATOR mn::Enumerator<int> InOwnVector() {
  std::vector<int> numbers{1, 2};
  auto at = std::_At(numbers, 1);
  co_yield 0;
  co_yield *at;
}
MN_GENERATOR mn::Enumerator<int> InOwnDeque() {
  std::deque<int> numbers{3, 4};
  auto at = std::_InDeque(numbers);
  co_yield 0;
  co_yield *at;
}
std::vector<int> outside{5, 6};
MN_GENERATOR mn::Enumerator<int> Outside() {
  auto at = std::_At(outside, 1);
  co_yield 0;
  co_yield *at;
}

void Try(mn::Enumerator<int> steps) {
  steps.MoveNext();
  const bool clones = steps.CanClone();
  if (clones) steps = steps.Clone();
  steps.MoveNext();
  std::printf("%s %d\n", clones ? "cloned" : "refused", steps.Current());
}

int main() {
  Try(InOwnVector());
  Try(InOwnDeque());
  Try(Outside());
}
