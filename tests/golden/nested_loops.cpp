#include <movenext/movenext.hpp>

MN_GENERATOR mn::Enumerator<int> Cells(int side) {
  for (int y = 0; y < side; y++) {
    for (int x = 0; x < side; x++) co_yield y * side + x;
  }
}
