#include <movenext/movenext.hpp>

mn::Enumerator<int> Halves(int n) {
  struct Halves_Machine {
    int n;
    int state = 0;
    int current{};

    bool MoveNext() {
      switch (state) { case 0: break; case 1: goto resume_1; default: return false; }
      state = -1;
      while (n > 0) {
        current = n;
        state = 1;
        return true;
      resume_1:
        state = -1;
        n /= 2;
      }
      state = -2;
      return false;
    }

    static constexpr auto FrameTable() {
      namespace table = mn::detail::table;
      MN_DETAIL_BEGIN_OFFSETS
      return table::Frame<2, 2, 0>{
        "Halves", "while.cpp", {3, 5}, {
          table::Parameter("n", "int", MN_DETAIL_FIELD(Halves_Machine, n)),
          table::Current("int", MN_DETAIL_FIELD(Halves_Machine, current)),
        }};
      MN_DETAIL_END_OFFSETS
    }
  };
  return {std::in_place, [&] { return Halves_Machine{n}; }};
}
