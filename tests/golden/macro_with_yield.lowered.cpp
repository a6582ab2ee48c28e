#include <movenext/movenext.hpp>

#define GIVE(value) co_yield (value)
mn::Enumerator<int> Given() {
  struct Given_Machine {
    int state = 0;
    int current;

    bool MoveNext() {
      switch (state) { case 0: break; case 1: goto resume_1; default: return false; }
      state = -1;
      current = (1);
      state = 1;
      return true;
    resume_1:
      state = -2;
      return false;
    }

    static constexpr auto FrameTable() {
      namespace table = mn::detail::table;
      MN_DETAIL_BEGIN_OFFSETS
      return table::Frame<2, 1, 0>{
        "Given", "macro_with_yield.cpp", {4, 5}, {
          table::Current("int", MN_DETAIL_FIELD(Given_Machine, current)),
        }};
      MN_DETAIL_END_OFFSETS
    }
  };
  return {std::in_place, [] { return Given_Machine{}; }};
}
