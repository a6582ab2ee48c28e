#include <movenext/movenext.hpp>

mn::Enumerator<int> Digits(int n) {
  struct Digits_Machine {
    int n;
    int state = 0;
    int current{};

    bool MoveNext() {
      switch (state) { case 0: break; case 1: goto resume_1; default: return false; }
      state = -1;
      do {
        current = n % 10;
        state = 1;
        return true;
      resume_1:
        state = -1;
        n /= 10;
      } while (n != 0);
      state = -2;
      return false;
    }

    static constexpr auto FrameTable() {
      namespace table = mn::detail::table;
      MN_DETAIL_BEGIN_OFFSETS
      return table::Frame<2, 2, 0>{
        "Digits", "do_while.cpp", {3, 5}, {
          table::Parameter("n", "int", MN_DETAIL_FIELD(Digits_Machine, n)),
          table::Current("int", MN_DETAIL_FIELD(Digits_Machine, current)),
        }};
      MN_DETAIL_END_OFFSETS
    }
  };
  return {std::in_place, [&] { return Digits_Machine{n}; }};
}
