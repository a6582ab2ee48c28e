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

    static constexpr auto Layout() {
      return [](auto& layout) {
        layout.Function("Listen", "wait_signal.cpp", {3, 4});
        layout.Parameter("signal", &Listen_Machine::signal_);
      };
    }
  };
  return {std::in_place, [&] { return Listen_Machine{signal}; }};
}
