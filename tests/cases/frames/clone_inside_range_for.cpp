// A clone taken inside a range-for over a local vector or array walks its own copy.
// lowered only: a native coroutine cannot be copied or described
#include <movenext/movenext.hpp>
#include <vector>
#include "frames.hpp"

MN_GENERATOR mn::Enumerator<int> Walk(int first) {
  std::vector<int> items{first, first + 1, first + 2};
  for (int item : items) {
    co_yield item;
    items.back() += 100;
  }
  int row[] = {first * 10, first * 20};
  for (int cell : row) {
    co_yield cell;
    row[1]++;
  }
}

int main() {
  for (int steps = 1; steps <= 5; steps++) {
    mn::Enumerator<int> clone;
    {
      auto original = Walk(1);
      Advance(original, steps);
      clone = original.Clone();
      original.MoveNext();
    }
    auto successor = Walk(-7);
    Advance(successor, 4);
    std::printf("after %d:%s\n", steps, Rest(clone).c_str());
  }
}
