#include <movenext/movenext.hpp>

mn::Routine<> Pause() {
  struct Pause_Machine {
    int state = 0;
    mn::detail::Waiting<void> current;

    bool MoveNext() {
      switch (state) { case 0: break; case 1: goto resume_1; default: return false; }
      state = -1;
      current.Yield(mn::WaitForSeconds(1));
      state = 1;
      return true;
    resume_1:
      state = -1;
      state = -2;
      return false;
    }

    static constexpr auto Layout() {
      return [](auto& layout) {
        layout.Function("Pause", "wait_seconds.cpp", {3, 4});
      };
    }
  };
  return {std::in_place, [] { return Pause_Machine{}; }};
}
