#include <movenext/movenext.hpp>

mn::Routine<> Pause() {
  struct Pause_Machine {
    int state = 0;
    mn::detail::Waiting<void> current;

    bool MoveNext() {
      switch (state) { case 0: break; case 1: goto resume_1; default: return false; }
      state = -1;
      current.YieldOn(mn::WaitForSeconds(1));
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
        "Pause", "wait_seconds.cpp", {3, 4}, {
          table::Result(MN_DETAIL_FIELD(Pause_Machine, current)),
        }};
      MN_DETAIL_END_OFFSETS
    }
  };
  return {std::in_place, [] { return Pause_Machine{}; }};
}
