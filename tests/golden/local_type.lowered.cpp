#include <movenext/movenext.hpp>

mn::Enumerator<int> Corner() {
  struct Point {
    int x, y;
  };
  struct Corner_Machine {
    int state = 0;
    int current;
    mn::detail::Slot<Point> corner_;

    bool MoveNext() {
      auto& corner = *corner_;
      switch (state) {
        case 0: break;
        case 1: goto resume_1;
        case 2: goto resume_2;
        default: return false;
      }
      state = -1;
      ::new (corner_.Raw()) Point{1, 2};
      current = corner.x;
      state = 1;
      return true;
    resume_1:
      state = -1;
      current = corner.y;
      state = 2;
      return true;
    resume_2:
      state = -2;
      return false;
    }

    static constexpr auto FrameTable() {
      namespace table = mn::detail::table;
      MN_DETAIL_BEGIN_OFFSETS
      return table::Frame<3, 2, 0>{
        "Corner", "local_type.cpp", {3, 8, 9}, {
          table::Local("corner", "Point", MN_DETAIL_FIELD(Corner_Machine, corner_), 1, 2),
          table::Current("int", MN_DETAIL_FIELD(Corner_Machine, current)),
        }};
      MN_DETAIL_END_OFFSETS
    }
  };
  return {std::in_place, [] { return Corner_Machine{}; }};
}
