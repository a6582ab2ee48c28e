// A temporary with no destructor is kept if an inherited constructor may store its address.
#include <movenext/movenext.hpp>
#include <array>
#include "trace.hpp"

MN_GENERATOR mn::Enumerator<int> Cells(int n) { co_yield mn::ElementsOf(std::array<int, 3>{n, n + 1, n + 2}); }

int main() { Drain(Cells(4)); }
