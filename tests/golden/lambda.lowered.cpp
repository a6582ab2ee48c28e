#include <movenext/movenext.hpp>

auto countdown = [](int from) -> mn::Enumerator<int> {
  struct Lambda_Machine {
    int from;
    int state = 0;
    int current{};

    bool MoveNext() {
      switch (state) { case 0: break; case 1: goto resume_1; default: return false; }
      state = -1;
      while (from > 0) {
        current = from--;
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
        layout.Function("operator()", "lambda.cpp", {3, 4});
        layout.Parameter("from", &Lambda_Machine::from);
      };
    }
  };
  return {std::in_place, [&] { return Lambda_Machine{from}; }};
};
