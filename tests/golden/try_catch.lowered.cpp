#include <movenext/movenext.hpp>

int Read();
mn::Enumerator<int> Safe() {
  struct Safe_Machine {
    int state = 0;
    int current;

    bool MoveNext() {
      switch (state) { case 0: break; case 1: goto enter_try; default: return false; }
      state = -1;
    enter_try:
      try {
        if (state > 0) goto resume_1;
        current = Read();
        state = 1;
        return true;
      resume_1:
        state = -1;
      } catch (int) {
        goto done;
      }
    done:
      state = -2;
      return false;
    }

    static constexpr auto Layout() {
      return [](auto& layout) {
        layout.Function("Safe", "try_catch.cpp", {4, 6});
      };
    }
  };
  return {std::in_place, [] { return Safe_Machine{}; }};
}
