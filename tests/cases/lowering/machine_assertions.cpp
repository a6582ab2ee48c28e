// lowered only: in native mode every Machine<int> is the same type
// A static_assert about a Machine is judged on the generated class.
#include <movenext/movenext.hpp>
#include "trace.hpp"

MN_GENERATOR mn::Machine<int> Small() { co_yield 1; }
MN_GENERATOR mn::Machine<int> Large() {
  int cells[100] = {2};
  co_yield cells[0];
  co_yield cells[1];
}

static_assert(sizeof(Large()) > 400 && sizeof(Small()) <= 16);
static_assert(!std::is_same_v<decltype(Small()), decltype(Large())>);

int main() { Drain(Large()); }
