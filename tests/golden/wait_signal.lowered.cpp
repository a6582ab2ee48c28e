#include <movenext/movenext.hpp>

mn::Routine<> Listen(mn::Signal& signal) {
  struct Listen_Machine {
    mn::detail::Slot<mn::Signal&> signal_;
    int state = 0;
    mn::detail::Waiting<void> current{};

    bool MoveNext() {
      auto& signal = *signal_;
      switch (state) { case 0: break; case 1: goto resume_1; default: return false; }
      state = -1;
      current.Await(signal);
      state = 1;
      return true;
    resume_1:
      state = -1;
      current.Result(signal);
      state = -2;
      return false;
    }

    static constexpr auto FrameTable() {
      namespace table = mn::detail::table;
      MN_DETAIL_BEGIN_OFFSETS
      return table::Frame<2, 2, 0>{
        "Listen", "wait_signal.cpp", {3, 4}, {
          table::Parameter("signal", "mn::Signal &", MN_DETAIL_FIELD(Listen_Machine, signal_)),
          table::Result(MN_DETAIL_FIELD(Listen_Machine, current)),
        }};
      MN_DETAIL_END_OFFSETS
    }
  };
  return {std::in_place, [&] { return Listen_Machine{signal}; }};
}
