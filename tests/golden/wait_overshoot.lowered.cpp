#include <movenext/movenext.hpp>

mn::Routine<double> Late() {
  struct Late_Machine {
    int state = 0;
    mn::detail::Waiting<double> current;

    bool MoveNext() {
      switch (state) { case 0: break; case 1: goto resume_1; default: return false; }
      state = -1;
      current.Await(mn::WaitForSeconds(1));
      state = 1;
      return true;
    resume_1:
      state = -1;
      current.Return(current.Overshoot());
      goto done;
    done:
      state = -2;
      return false;
    }

    static constexpr auto Layout() {
      return [](auto& layout) {
        layout.Function("Late", "wait_overshoot.cpp", {3, 4});
      };
    }
  };
  return {std::in_place, [] { return Late_Machine{}; }};
}
