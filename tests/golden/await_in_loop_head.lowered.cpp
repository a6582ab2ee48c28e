#include <movenext/movenext.hpp>

mn::Routine<bool> More();
void Go();
mn::Routine<> Repeat() {
  struct Repeat_Machine {
    int state = 0;
    mn::detail::Waiting<void> current;

    bool MoveNext() {
      bool condition{};
      switch (state) { case 0: break; case 1: goto resume_1; default: return false; }
      state = -1;
      while (true) {
        current.AwaitChild(More());
        state = 1;
        return true;
      resume_1:
        state = -1;
        condition = static_cast<bool>(current.Result<bool>());
        if (!(condition)) break;
        Go();
      }
      state = -2;
      return false;
    }

    static constexpr auto FrameTable() {
      namespace table = mn::detail::table;
      MN_DETAIL_BEGIN_OFFSETS
      return table::Frame<2, 1, 0>{
        "Repeat", "await_in_loop_head.cpp", {5, 6}, {
          table::Result(MN_DETAIL_FIELD(Repeat_Machine, current)),
        }};
      MN_DETAIL_END_OFFSETS
    }
  };
  return {std::in_place, [] { return Repeat_Machine{}; }};
}
