#include <movenext/movenext.hpp>

int Read();
mn::Enumerator<int> Safe() {
  struct Safe_Machine {
    int state = 0;
    int current;

    bool MoveNext() {
      switch (state) { case 0: break; case 1: goto enter_try; default: return false; }
      state = -1;
    enter_try:
      try {
        if (state > 0) goto resume_1;
        current = Read();
        state = 1;
        return true;
      resume_1:
        state = -1;
      } catch (int) {
        goto done;
      }
    done:
      state = -2;
      return false;
    }

    static constexpr auto FrameTable() {
      namespace table = mn::detail::table;
      MN_DETAIL_BEGIN_OFFSETS
      return table::Frame<2, 1, 0>{
        "Safe", "try_catch.cpp", {4, 6}, {
          table::Current("int", MN_DETAIL_FIELD(Safe_Machine, current)),
        }};
      MN_DETAIL_END_OFFSETS
    }
  };
  return {std::in_place, [] { return Safe_Machine{}; }};
}
