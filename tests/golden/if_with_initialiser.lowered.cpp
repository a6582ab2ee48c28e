#include <movenext/movenext.hpp>

int Roll();
mn::Enumerator<int> Twice() {
  struct Twice_Machine {
    int state = 0;
    int current;
    int roll;

    bool MoveNext() {
      switch (state) {
        case 0: break;
        case 1: goto resume_1;
        case 2: goto resume_2;
        default: return false;
      }
      state = -1;
      {
        roll = Roll();
        if (roll > 3) {
          current = roll;
          state = 1;
          return true;
        resume_1:
          state = -1;
          current = roll;
          state = 2;
          return true;
        resume_2:
          state = -1;
        }
      }
      state = -2;
      return false;
    }

    static constexpr auto FrameTable() {
      namespace table = mn::detail::table;
      MN_DETAIL_BEGIN_OFFSETS
      return table::Frame<3, 2, 0>{
        "Twice", "if_with_initialiser.cpp", {4, 6, 7}, {
          table::Local("roll", "int", MN_DETAIL_FIELD(Twice_Machine, roll), 1, 2),
          table::Current("int", MN_DETAIL_FIELD(Twice_Machine, current)),
        }};
      MN_DETAIL_END_OFFSETS
    }
  };
  return {std::in_place, [] { return Twice_Machine{}; }};
}
