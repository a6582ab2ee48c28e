#include <movenext/movenext.hpp>

mn::Routine<> Walk();
mn::Routine<> Race(mn::Signal& stop) {
  using wait_type = decltype((mn::WhenAny(std::declval<mn::detail::Slot<mn::Routine<>>&>().Forward(), stop)));
  struct Race_Machine {
    mn::detail::Slot<mn::Signal&> stop_;
    int state = 0;
    mn::detail::Waiting<void> current{};
    mn::detail::Slot<mn::Routine<>> temp{};
    mn::detail::Slot<wait_type> wait{};

    bool MoveNext() {
      auto& stop = *stop_;
      switch (state) { case 0: break; case 1: goto enter_temp; default: return false; }
      state = -1;
      {
        {
          ::new (temp.Raw()) mn::Routine<>(Walk());
        enter_temp:
          mn::detail::Guard temp_guard(temp, state);
          if (state > 0) goto enter_wait;
          ::new (wait.Raw()) wait_type(mn::WhenAny(temp.Forward(), stop));
        enter_wait:
          mn::detail::Guard wait_guard(wait, state);
          if (state > 0) goto resume_1;
          current.Await(wait.Forward());
          state = 1;
          return true;
        resume_1:
          state = -1;
          current.Result(wait.Forward());
        }
      }
      state = -2;
      return false;
    }

    static constexpr auto Layout() {
      return [](auto& layout) {
        layout.Function("Race", "wait_group.cpp", {4, 5});
        layout.Local("(wait)", &Race_Machine::wait, 1, 1);
        layout.Local("(temp)", &Race_Machine::temp, 1, 1);
        layout.Parameter("stop", &Race_Machine::stop_);
      };
    }
  };
  return {std::in_place, [&] { return Race_Machine{stop}; }};
}
