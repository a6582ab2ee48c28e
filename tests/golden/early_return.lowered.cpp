#include <movenext/movenext.hpp>

mn::Enumerator<int> Maybe(bool skip) {
  struct Maybe_Machine {
    bool skip;
    int state = 0;
    int current{};

    bool MoveNext() {
      switch (state) { case 0: break; case 1: goto resume_1; default: return false; }
      state = -1;
      if (skip) goto done;
      current = 1;
      state = 1;
      return true;
    resume_1:
    done:
      state = -2;
      return false;
    }

    static constexpr auto FrameTable() {
      namespace table = mn::detail::table;
      MN_DETAIL_BEGIN_OFFSETS
      return table::Frame<2, 2, 0>{
        "Maybe", "early_return.cpp", {3, 5}, {
          table::Parameter("skip", "bool", MN_DETAIL_FIELD(Maybe_Machine, skip)),
          table::Current("int", MN_DETAIL_FIELD(Maybe_Machine, current)),
        }};
      MN_DETAIL_END_OFFSETS
    }
  };
  return {std::in_place, [&] { return Maybe_Machine{skip}; }};
}
