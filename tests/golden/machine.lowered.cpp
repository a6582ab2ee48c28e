#include <movenext/movenext.hpp>

auto Naturals() {
  struct Naturals_Machine {
    int state = 0;
    int current;
    int n;

    bool MoveNext() {
      switch (state) { case 0: break; case 1: goto resume_1; default: return false; }
      state = -1;
      for (n = 0;; n++) {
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
      return table::Frame<2, 2, 0>{
        "Naturals", "machine.cpp", {3, 4}, {
          table::Local("n", "int", MN_DETAIL_FIELD(Naturals_Machine, n), 1, 1),
          table::Current("int", MN_DETAIL_FIELD(Naturals_Machine, current)),
        }};
      MN_DETAIL_END_OFFSETS
    }
  };
  return mn::detail::MakeMachine<int>([] { return Naturals_Machine{}; });
}
