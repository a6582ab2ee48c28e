#include <movenext/movenext.hpp>

void Watch(int*);
mn::Enumerator<int> Watched() {
  struct Watched_Machine {
    int state = 0;
    int current;
    int value;

    bool MoveNext() {
      switch (state) { case 0: break; case 1: goto resume_1; default: return false; }
      state = -1;
      value = 0;
      Watch(&value);
      current = 1;
      state = 1;
      return true;
    resume_1:
      state = -2;
      return false;
    }

    static constexpr auto FrameTable() {
      namespace table = mn::detail::table;
      MN_DETAIL_BEGIN_OFFSETS
      return table::Frame<2, 2, 0>{
        "Watched", "escaping_local.cpp", {4, 7}, {
          table::Local("value", "int", MN_DETAIL_FIELD(Watched_Machine, value), 1, 1),
          table::Current("int", MN_DETAIL_FIELD(Watched_Machine, current)),
        }};
      MN_DETAIL_END_OFFSETS
    }
  };
  return {std::in_place, [] { return Watched_Machine{}; }};
}
