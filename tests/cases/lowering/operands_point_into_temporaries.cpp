// An operand that is evaluated ahead of the rest may lead into a temporary, which must then wait with it.
#include <algorithm>
#include <string>
#include <vector>
#include "routines.hpp"
#include "trace.hpp"

struct Vector {
  int x;
  int Scaled(int factor) const { return x * factor; }
};
struct Body {
  Vector position;
  int cells[3];
  mn::WaitForFrames pause;
};
Body Make() { return {{2}, {1, 2, 3}, mn::WaitForFrames(2)}; }
std::vector<std::string> Names() { return {std::string(30, 'a')}; }
int Both(const int& first, const Trace& /*second*/) { return first; }

MN_GENERATOR mn::Routine<> Operands(int health) {
  Say(std::min(std::max(health - 1, 0), co_await After(9)));
  Say(Make().position.Scaled(co_await After(2)));
  Say(Make().cells[co_await After(2)]);
  Say(*(Make().cells + co_await After(1)));
  Say(Names()[0] == co_await After(std::string(30, 'a')));
  co_await Make().pause;
  co_yield Make().pause;
  mn::WaitForSeconds waits[] = {mn::WaitForSeconds(0.25)};
  Say(co_await waits[Say(0)] > 0);
}

int Count(const std::vector<int>& values) { return static_cast<int>(values.size()); }
const int* Stash(std::vector<std::vector<int>>&& scratch) {
  std::vector<int> row(3, 4);
  const int* first = row.data();
  scratch.push_back(std::move(row));
  return first;
}
void Show(int count, const int* value, int /*awaited*/) { Say(count + *value); }

// Each temporary has taken over memory that a pointer leads into.
MN_GENERATOR mn::Routine<> TakenOver() {
  std::vector<int> pending(9, 7);
  const int* first = pending.data();
  Show(Count(std::exchange(pending, {})), first, co_await After(1));
  Show(0, Stash({}), co_await After(1));
}

MN_GENERATOR mn::Enumerator<int> Yields(int health) { co_yield Both(std::max(health - 1, 0), Trace("kept")); }

int main() {
  Run(Operands(5));
  Run(TakenOver());
  Drain(Yields(5));
}
