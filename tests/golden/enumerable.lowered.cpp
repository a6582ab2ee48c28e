#include <movenext/movenext.hpp>

mn::Enumerable<int> Range(int from, int to) {
  struct Range_Machine {
    int from;
    int to;
    int state = 0;
    int current{};

    bool MoveNext() {
      switch (state) { case 0: break; case 1: goto resume_1; default: return false; }
      state = -1;
      while (from < to) {
        current = from++;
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
        "Range", "enumerable.cpp", {3, 4}, {
          table::Parameter("from", "int", MN_DETAIL_FIELD(Range_Machine, from)),
          table::Parameter("to", "int", MN_DETAIL_FIELD(Range_Machine, to)),
          table::Current("int", MN_DETAIL_FIELD(Range_Machine, current)),
        }};
      MN_DETAIL_END_OFFSETS
    }
  };
  return {std::in_place, [&] { return Range_Machine{from, to}; }};
}
