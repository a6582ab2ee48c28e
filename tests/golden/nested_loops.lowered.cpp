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

    static constexpr auto Layout() {
      return [](auto& layout) {
        layout.Function("Cells", "nested_loops.cpp", {3, 5});
        layout.Local("x", &Cells_Machine::x, 1, 1);
        layout.Local("y", &Cells_Machine::y, 1, 1);
        layout.Parameter("side", &Cells_Machine::side);
      };
    }
  };
  return {std::in_place, [&] { return Cells_Machine{side}; }};
}
