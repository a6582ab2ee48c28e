// std: c++23
// A range-for keeps every temporary of its range, and the head of an `if` may declare an alias.
#include <movenext/movenext.hpp>
#include <vector>
#include "trace.hpp"

struct Holder {
  Trace trace{"holder"};
  std::vector<int> items{1, 2};
  const std::vector<int>& Items() const { return items; }
};
const std::vector<int>& ItemsOf(const Holder& holder = Holder()) { return holder.items; }

MN_GENERATOR mn::Enumerator<int> Defaulted() {
  for (int item : ItemsOf()) co_yield item;
}

template <class T>
MN_GENERATOR mn::Enumerator<int> Dependent() {
  for (int item : T().Items()) co_yield item;
  for (int item : ItemsOf(T())) co_yield item;
}

MN_GENERATOR mn::Enumerator<int> Heads(int choice) {
  if (using Wide = long; choice > 0) {
    Wide wide = choice;
    co_yield 0;
    co_yield static_cast<int>(wide);
  }
  const int steps[] = {10, 20, 30};
  for (int count = choice; const int step : steps) {
    ++count;
    co_yield step + count;
  }
  switch (choice) {
    [[likely]] case 3:
      co_yield 4;
      break;
    [[unlikely]] default:
      co_yield 5;
  }
}

int main() {
  AbandonAtEachYield(Defaulted);
  AbandonAtEachYield(Dependent<Holder>);
  Drain(Heads(3));
}
