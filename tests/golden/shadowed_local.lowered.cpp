#include <movenext/movenext.hpp>

mn::Enumerator<int> Both() {
  struct Both_Machine {
    int state = 0;
    int current;
    union {
      int n;
      long n_2;
    };

    bool MoveNext() {
      switch (state) {
        case 0: break;
        case 1: goto resume_1;
        case 2: goto resume_2;
        case 3: goto resume_3;
        case 4: goto resume_4;
        default: return false;
      }
      state = -1;
      {
        n = 1;
        current = 0;
        state = 1;
        return true;
      resume_1:
        state = -1;
        current = n;
        state = 2;
        return true;
      resume_2:
        state = -1;
      }
      {
        n_2 = 2;
        current = 0;
        state = 3;
        return true;
      resume_3:
        state = -1;
        current = static_cast<int>(n_2);
        state = 4;
        return true;
      resume_4:
        state = -1;
      }
      state = -2;
      return false;
    }

    static constexpr auto FrameTable() {
      namespace table = mn::detail::table;
      MN_DETAIL_BEGIN_OFFSETS
      return table::Frame<5, 3, 0>{
        "Both", "shadowed_local.cpp", {3, 6, 7, 11, 12}, {
          table::Local("n", "long", MN_DETAIL_FIELD(Both_Machine, n_2), 3, 4),
          table::Local("n", "int", MN_DETAIL_FIELD(Both_Machine, n), 1, 2),
          table::Current("int", MN_DETAIL_FIELD(Both_Machine, current)),
        }};
      MN_DETAIL_END_OFFSETS
    }
  };
  return {std::in_place, [] { return Both_Machine{}; }};
}
