#include <movenext/movenext.hpp>

mn::Enumerator<int> Ids() {
  struct Ids_Machine {
    int state = 0;
    int current;

    bool MoveNext() {
      switch (state) { case 0: break; case 1: goto resume_1; default: return false; }
      state = -1;
      static int next = 0;
      current = ++next;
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
        "Ids", "static_local.cpp", {3, 5}, {
          table::Current("int", MN_DETAIL_FIELD(Ids_Machine, current)),
        }};
      MN_DETAIL_END_OFFSETS
    }
  };
  return {std::in_place, [] { return Ids_Machine{}; }};
}
