#include <movenext/movenext.hpp>

mn::Enumerator<int> Retry(int tries) {
  struct Retry_Machine {
    int tries;
    int state = 0;
    int current{};

    bool MoveNext() {
      switch (state) { case 0: break; case 1: goto resume_1; default: return false; }
      state = -1;
    again:
      current = tries;
      state = 1;
      return true;
    resume_1:
      state = -1;
      if (--tries > 0) goto again;
      state = -2;
      return false;
    }

    static constexpr auto FrameTable() {
      namespace table = mn::detail::table;
      MN_DETAIL_BEGIN_OFFSETS
      return table::Frame<2, 2, 0>{
        "Retry", "goto.cpp", {3, 5}, {
          table::Parameter("tries", "int", MN_DETAIL_FIELD(Retry_Machine, tries)),
          table::Current("int", MN_DETAIL_FIELD(Retry_Machine, current)),
        }};
      MN_DETAIL_END_OFFSETS
    }
  };
  return {std::in_place, [&] { return Retry_Machine{tries}; }};
}
