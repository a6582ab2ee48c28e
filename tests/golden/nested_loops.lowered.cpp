#include <movenext/movenext.hpp>

mn::Enumerator<int> Cells(int side) {
  struct Cells_Machine {
    int side;
    int state = 0;
    int current{};
    int y{};
    int x{};

    bool MoveNext() {
      switch (state) { case 0: break; case 1: goto resume_1; default: return false; }
      state = -1;
      for (y = 0; y < side; y++) {
        for (x = 0; x < side; x++) {
          current = y * side + x;
          state = 1;
          return true;
        resume_1:
          state = -1;
        }
      }
      state = -2;
      return false;
    }

    static constexpr auto FrameTable() {
      namespace table = mn::detail::table;
      MN_DETAIL_BEGIN_OFFSETS
      return table::Frame<2, 4, 0>{
        "Cells", "nested_loops.cpp", {3, 5}, {
          table::Local("x", "int", MN_DETAIL_FIELD(Cells_Machine, x), 1, 1),
          table::Local("y", "int", MN_DETAIL_FIELD(Cells_Machine, y), 1, 1),
          table::Parameter("side", "int", MN_DETAIL_FIELD(Cells_Machine, side)),
          table::Current("int", MN_DETAIL_FIELD(Cells_Machine, current)),
        }};
      MN_DETAIL_END_OFFSETS
    }
  };
  return {std::in_place, [&] { return Cells_Machine{side}; }};
}
