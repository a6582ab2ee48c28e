#include <movenext/movenext.hpp>

auto countdown = [](int from) -> mn::Enumerator<int> {
  struct Lambda_Machine {
    int from;
    int state = 0;
    int current{};

    bool MoveNext() {
      switch (state) { case 0: break; case 1: goto resume_1; default: return false; }
      state = -1;
      while (from > 0) {
        current = from--;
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
        "(lambda)::operator()", "lambda.cpp", {3, 4}, {
          table::Parameter("from", "int", MN_DETAIL_FIELD(Lambda_Machine, from)),
          table::Current("int", MN_DETAIL_FIELD(Lambda_Machine, current)),
        }};
      MN_DETAIL_END_OFFSETS
    }
  };
  return {std::in_place, [&] { return Lambda_Machine{from}; }};
};
