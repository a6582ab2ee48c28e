#include <movenext/movenext.hpp>

mn::Enumerator<int> Odd(int limit) {
  struct Odd_Machine {
    int limit;
    int state = 0;
    int current{};
    int n{};

    bool MoveNext() {
      switch (state) { case 0: break; case 1: goto resume_1; default: return false; }
      state = -1;
      for (n = 0;; n++) {
        if (n >= limit) break;
        if (n % 2 == 0) continue;
        current = n;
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
      return table::Frame<2, 3, 0>{
        "Odd", "break_and_continue.cpp", {3, 7}, {
          table::Local("n", "int", MN_DETAIL_FIELD(Odd_Machine, n), 1, 1),
          table::Parameter("limit", "int", MN_DETAIL_FIELD(Odd_Machine, limit)),
          table::Current("int", MN_DETAIL_FIELD(Odd_Machine, current)),
        }};
      MN_DETAIL_END_OFFSETS
    }
  };
  return {std::in_place, [&] { return Odd_Machine{limit}; }};
}
