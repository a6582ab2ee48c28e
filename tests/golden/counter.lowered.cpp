#include <movenext/movenext.hpp>

mn::Enumerator<int> GetCounter() {
  struct GetCounter_Machine {
    int state = 0;
    int current;
    int count;

    bool MoveNext() {
      switch (state) { case 0: break; case 1: goto resume_1; default: return false; }
      state = -1;
      for (count = 0; count < 10; count++) {
        current = count;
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
        "GetCounter", "counter.cpp", {3, 4}, {
          table::Local("count", "int", MN_DETAIL_FIELD(GetCounter_Machine, count), 1, 1),
          table::Current("int", MN_DETAIL_FIELD(GetCounter_Machine, current)),
        }};
      MN_DETAIL_END_OFFSETS
    }
  };
  return {std::in_place, [] { return GetCounter_Machine{}; }};
}
