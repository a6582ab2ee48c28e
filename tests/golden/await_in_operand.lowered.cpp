#include <movenext/movenext.hpp>

mn::Routine<int> Ask();
int Roll();
mn::Routine<int> Sum() {
  struct Sum_Machine {
    int state = 0;
    mn::detail::Waiting<int> current;
    int value;

    bool MoveNext() {
      switch (state) { case 0: break; case 1: goto resume_1; default: return false; }
      state = -1;
      value = Roll();
      current.AwaitChild(Ask());
      state = 1;
      return true;
    resume_1:
      state = -1;
      current.Return(value + current.Result<int>());
      goto done;
    done:
      state = -2;
      return false;
    }

    static constexpr auto FrameTable() {
      namespace table = mn::detail::table;
      MN_DETAIL_BEGIN_OFFSETS
      return table::Frame<2, 2, 0>{
        "Sum", "await_in_operand.cpp", {5, 6}, {
          table::Local("(value)", "", MN_DETAIL_FIELD(Sum_Machine, value), 1, 1),
          table::Result(MN_DETAIL_FIELD(Sum_Machine, current)),
        }};
      MN_DETAIL_END_OFFSETS
    }
  };
  return {std::in_place, [] { return Sum_Machine{}; }};
}
