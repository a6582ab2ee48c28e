#include <movenext/movenext.hpp>

int Roll();
mn::Enumerator<int> Rolls() {
  struct Rolls_Machine {
    int state = 0;
    int current;

    bool MoveNext() {
      switch (state) { case 0: break; case 1: goto resume_1; default: return false; }
      state = -1;
      for (;;) {
        int roll;
        roll = Roll();
        current = roll + 1;
        state = 1;
        return true;
      resume_1:
        state = -1;
      }
      state = -2;
      return false;
    }

    static constexpr auto FrameTable() {
      namespace table = mn::detail::table;
      MN_DETAIL_BEGIN_OFFSETS
      return table::Frame<2, 1, 0>{
        "Rolls", "dead_local.cpp", {4, 7}, {
          table::Current("int", MN_DETAIL_FIELD(Rolls_Machine, current)),
        }};
      MN_DETAIL_END_OFFSETS
    }
  };
  return {std::in_place, [] { return Rolls_Machine{}; }};
}
