#line 1 "counter_line_directives.cpp"
#include <movenext/movenext.hpp>

mn::Enumerator<int> GetCounter() {
  struct GetCounter_Machine {
    int state = 0;
    int current;
    int count;

#line 3
    bool MoveNext() {
#line 3
      switch (state) { case 0: break; case 1: goto resume_1; default: return false; }
#line 3
      state = -1;
      for (count = 0; count < 10; count++) {
#line 4
        current = count;
#line 4
        state = 1;
#line 4
        return true;
#line 4
      resume_1:
#line 4
        state = -1;
#line 4
      }
      state = -2;
#line 5
      return false;
#line 5
    }

#line 1 "<movenext>"
    static constexpr auto FrameTable() {
      namespace table = mn::detail::table;
      MN_DETAIL_BEGIN_OFFSETS
      return table::Frame<2, 2, 0>{
        "GetCounter", "counter_line_directives.cpp", {3, 4}, {
          table::Local("count", "int", MN_DETAIL_FIELD(GetCounter_Machine, count), 1, 1),
          table::Current("int", MN_DETAIL_FIELD(GetCounter_Machine, current)),
        }};
      MN_DETAIL_END_OFFSETS
    }
  };
#line 5 "counter_line_directives.cpp"
  return {std::in_place, [] { return GetCounter_Machine{}; }};
#line 5
}
