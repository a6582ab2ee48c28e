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
      state = -1;
      state = -2;
      return false;
    }

    static constexpr auto Layout() {
      return [](auto& layout) {
        layout.Function("Corner", "local_type.cpp", {3, 8, 9});
        layout.Local("corner", &Corner_Machine::corner_, 1, 2);
      };
    }
  };
  return {std::in_place, [] { return Corner_Machine{}; }};
}
