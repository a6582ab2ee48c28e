#include <movenext/movenext.hpp>

mn::Enumerator<int> Sign(int n) {
  struct Sign_Machine {
    int n;
    int state = 0;
    int current{};

    bool MoveNext() {
      switch (state) {
        case 0: break;
        case 1: goto resume_1;
        case 2: goto resume_2;
        default: return false;
      }
      state = -1;
      if (n < 0) {
        current = -1;
        state = 1;
        return true;
      resume_1:
        state = -1;
      } else {
        current = 1;
        state = 2;
        return true;
      resume_2:
        state = -1;
      }
      state = -2;
      return false;
    }

    static constexpr auto FrameTable() {
      namespace table = mn::detail::table;
      MN_DETAIL_BEGIN_OFFSETS
      return table::Frame<3, 2, 0>{
        "Sign", "if_else.cpp", {3, 5, 7}, {
          table::Parameter("n", "int", MN_DETAIL_FIELD(Sign_Machine, n)),
          table::Current("int", MN_DETAIL_FIELD(Sign_Machine, current)),
        }};
      MN_DETAIL_END_OFFSETS
    }
  };
  return {std::in_place, [&] { return Sign_Machine{n}; }};
}
