#include <movenext/movenext.hpp>

mn::Enumerator<int> Positive(int n) {
  struct Positive_Machine {
    int n;
    int state = 0;
    int current{};

    bool MoveNext() {
      switch (state) { case 0: break; case 1: goto resume_1; default: return false; }
      state = -1;
      if (n > 0) {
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
        "Positive", "if_unbraced.cpp", {3, 4}, {
          table::Parameter("n", "int", MN_DETAIL_FIELD(Positive_Machine, n)),
          table::Current("int", MN_DETAIL_FIELD(Positive_Machine, current)),
        }};
      MN_DETAIL_END_OFFSETS
    }
  };
  return {std::in_place, [&] { return Positive_Machine{n}; }};
}
