#include <movenext/movenext.hpp>

mn::Routine<> Walk();
mn::Routine<> Race(mn::Signal& stop) {
  using wait_type = decltype((mn::WhenAny(Walk(), stop)));
  struct Race_Machine {
    mn::detail::Slot<mn::Signal&> stop_;
    int state = 0;
    mn::detail::Waiting<void> current{};
    mn::detail::Slot<wait_type> wait{};

    bool MoveNext() {
      auto& stop = *stop_;
      switch (state) { case 0: break; case 1: goto resume_1; default: return false; }
      state = -1;
      current.Await(wait, mn::WhenAny(Walk(), stop));
      state = 1;
      return true;
    resume_1:
      state = -1;
      current.Result(wait.Take());
      state = -2;
      return false;
    }

    static constexpr auto Layout() {
      return [](auto& layout) {
        layout.Function("Race", "wait_group.cpp", {4, 5});
        layout.Local("(wait)", &Race_Machine::wait, 1, 1);
        layout.Parameter("stop", &Race_Machine::stop_);
      };
    }
  };
  return {std::in_place, [&] { return Race_Machine{stop}; }};
}
