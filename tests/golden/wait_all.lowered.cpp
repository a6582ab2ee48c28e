#include <movenext/movenext.hpp>

mn::Routine<> Fade(double seconds) {
  struct Fade_Machine {
    double seconds;
    int state = 0;
    mn::detail::Waiting<void> current{};

    bool MoveNext() {
      switch (state) { case 0: break; case 1: goto resume_1; default: return false; }
      state = -1;
      current.Yield(mn::WaitForSeconds(seconds));
      state = 1;
      return true;
    resume_1:
      state = -1;
      state = -2;
      return false;
    }

    static constexpr auto Layout() {
      return [](auto& layout) {
        layout.Function("Fade", "wait_all.cpp", {3, 3});
        layout.Parameter("seconds", &Fade_Machine::seconds);
      };
    }
  };
  return {std::in_place, [&] { return Fade_Machine{seconds}; }};
}

mn::Routine<> Both(double seconds) {
  using wait_type = decltype((mn::WhenAll(Fade(seconds), Fade(2), mn::WaitForFrames(3))));
  struct Both_Machine {
    double seconds;
    int state = 0;
    mn::detail::Waiting<void> current{};
    mn::detail::Slot<wait_type> wait{};

    bool MoveNext() {
      switch (state) { case 0: break; case 1: goto resume_1; default: return false; }
      state = -1;
      current.Yield(wait, mn::WhenAll(Fade(seconds), Fade(2), mn::WaitForFrames(3)));
      state = 1;
      return true;
    resume_1:
      state = -1;
      current.Rethrow(wait.Take());
      state = -2;
      return false;
    }

    static constexpr auto Layout() {
      return [](auto& layout) {
        layout.Function("Both", "wait_all.cpp", {5, 6});
        layout.Local("(wait)", &Both_Machine::wait, 1, 1);
        layout.Parameter("seconds", &Both_Machine::seconds);
      };
    }
  };
  return {std::in_place, [&] { return Both_Machine{seconds}; }};
}
