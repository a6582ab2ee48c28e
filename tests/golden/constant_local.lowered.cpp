#include <movenext/movenext.hpp>

mn::Enumerator<int> Limits() {
  struct Limits_Machine {
    int state = 0;
    int current;

    bool MoveNext() {
      switch (state) {
        case 0: break;
        case 1: goto resume_1;
        case 2: goto resume_2;
        default: return false;
      }
      state = -1;
      static constexpr int kMost = 9;
      current = 0;
      state = 1;
      return true;
    resume_1:
      state = -1;
      current = kMost;
      state = 2;
      return true;
    resume_2:
      state = -1;
      state = -2;
      return false;
    }

    static constexpr auto Layout() {
      return [](auto& layout) {
        layout.Function("Limits", "constant_local.cpp", {3, 5, 6});
      };
    }
  };
  return {std::in_place, [] { return Limits_Machine{}; }};
}
