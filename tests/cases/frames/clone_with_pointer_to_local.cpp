// A pointer or reference to another local, however it was stored, is never shared with a clone.
// lowered only: a native coroutine cannot be copied or described
#include <movenext/movenext.hpp>
#include <vector>
#include "frames.hpp"

MN_GENERATOR mn::Enumerator<int> Pointer() {
  int left = 1, right = 100;
  int* chosen = &left;
  int& alias = right;
  for (int i = 0; i < 4; i++) {
    *chosen += 1;
    alias += 10;
    co_yield left + right;
    chosen = chosen == &left ? &right : &left;
  }
}

static void Remember(std::vector<int*>& list, int& n) { list.push_back(&n); }

MN_GENERATOR mn::Enumerator<int> Hidden() {
  int count = 0;
  std::vector<int*> list;
  Remember(list, count);
  while (++*list[0] < 4) co_yield count;
}

struct Cursor {
  int cells[2] = {0, 0};
  int* at = cells;
};

MN_GENERATOR mn::Enumerator<int> IntoItself() {
  Cursor cursor;
  while (++*cursor.at < 4) co_yield cursor.cells[0];
}

int main() {
  ExpectIndependentOrRefused(Pointer, 3);
  ExpectIndependentOrRefused(Hidden, 2);
  ExpectIndependentOrRefused(IntoItself, 2);
}
