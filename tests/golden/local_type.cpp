#include <movenext/movenext.hpp>

MN_GENERATOR mn::Enumerator<int> Corner() {
  struct Point {
    int x, y;
  };
  Point corner{1, 2};
  co_yield corner.x;
  co_yield corner.y;
}
