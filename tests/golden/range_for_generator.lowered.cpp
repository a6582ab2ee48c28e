#include <movenext/movenext.hpp>

mn::Enumerator<int> Doubled(mn::Enumerator<int> source) {
  struct Doubled_Machine {
    mn::Enumerator<int> source;
    int state = 0;
    int current{};

    bool MoveNext() {
      switch (state) { case 0: break; case 1: goto resume_1; default: return false; }
      state = -1;
      while (source.MoveNext()) {
        int n;
        n = source.Current();
        current = 2 * n;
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
        "Doubled", "range_for_generator.cpp", {3, 4}, {
          table::Parameter("source", "mn::Enumerator<int>", MN_DETAIL_FIELD(Doubled_Machine, source)),
          table::Current("int", MN_DETAIL_FIELD(Doubled_Machine, current)),
        }, {}, /*pointsInside=*/true};
      MN_DETAIL_END_OFFSETS
    }
  };
  return {std::in_place, [&] { return Doubled_Machine{std::move(source)}; }};
}
