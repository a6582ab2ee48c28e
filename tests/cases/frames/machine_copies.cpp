// Copying a Machine forks it, along with any Machine that it holds, and a copy can be copied again.
// lowered only: a native coroutine cannot be copied or described
#include <movenext/movenext.hpp>
#include <utility>
#include "frames.hpp"

MN_GENERATOR mn::Machine<int> Collatz(int n) {
  while (n != 1) co_yield n = n % 2 ? 3 * n + 1 : n / 2;
}

MN_GENERATOR mn::Machine<int> Sums(int start) {
  int sum = 0;
  auto steps = Collatz(start);
  while (steps.MoveNext()) co_yield sum += steps.Current();
}

int main() {
  auto original = Sums(6);
  Advance(original, 2);
  auto copy = original;
  copy.MoveNext();
  const auto saved = copy;
  std::printf("original:%s\n", Rest(original).c_str());
  std::printf("copy:%s\n", Rest(copy).c_str());
  for (int i = 0; i < 2; i++) {
    auto again = saved;
    std::printf("from %d:", again.Current());
    std::puts(Rest(again).c_str());
  }
  auto last = saved;
  mn::Enumerator<int> erased = std::move(last);
  auto clone = erased.Clone();
  std::printf("erased:%s\n", Rest(erased).c_str());
  std::printf("its clone:%s\n", Rest(clone).c_str());
}
