#include <movenext/movenext.hpp>

template <bool kLoud>
mn::Enumerator<int> Volume() {
  struct Volume_Machine {
    int state = 0;
    int current;

    bool MoveNext() {
      switch (state) { case 0: break; case 1: case 2: goto enter_if; default: return false; }
      state = -1;
    enter_if:
      if constexpr (kLoud) {
        if (state > 0) goto resume_1;
        current = 11;
        state = 1;
        return true;
      resume_1:
        state = -1;
      } else {
        if (state > 0) goto resume_2;
        current = 1;
        state = 2;
        return true;
      resume_2:
        state = -1;
      }
      state = -2;
      return false;
    }

    static constexpr auto FrameTable() {
      namespace table = mn::detail::table;
      MN_DETAIL_BEGIN_OFFSETS
      return table::Frame<3, 1, 0>{
        "Volume", "if_constexpr.cpp", {4, 6, 8}, {
          table::Current("int", MN_DETAIL_FIELD(Volume_Machine, current)),
        }};
      MN_DETAIL_END_OFFSETS
    }
  };
  return {std::in_place, [] { return Volume_Machine{}; }};
}
