#include <movenext/movenext.hpp>

mn::Enumerator<int> Positive(int n) {
  struct Positive_Machine {
    int n;
    int state = 0;
    int current{};

    bool MoveNext() {
      switch (state) { case 0: break; case 1: goto resume_1; default: return false; }
      state = -1;
      if (n > 0) {
        current = n;
        state = 1;
        return true;
      resume_1:
        state = -1;
      }
      state = -2;
      return false;
    }

    static constexpr auto Layout() {
      return [](auto& layout) {
        layout.Function("Positive", "if_unbraced.cpp", {3, 4});
        layout.Parameter("n", &Positive_Machine::n);
      };
    }
  };
  return {std::in_place, [&] { return Positive_Machine{n}; }};
}
