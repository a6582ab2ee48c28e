#include <movenext/movenext.hpp>
#include <utility>

std::pair<int, int> Size();
MN_GENERATOR mn::Enumerator<int> Sides() {
  auto [width, height] = Size();
  co_yield width;
  co_yield height;
}
