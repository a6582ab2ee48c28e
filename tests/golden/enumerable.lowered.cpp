#include <movenext/movenext.hpp>

mn::Enumerable<int> Range(int from, int to) {
  struct Range_Machine {
    int from;
    int to;
    int state = 0;
    int current{};

    bool MoveNext() {
      switch (state) { case 0: break; case 1: goto resume_1; default: return false; }
      state = -1;
      while (from < to) {
        current = from++;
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
        layout.Function("Range", "enumerable.cpp", {3, 4});
        layout.Parameter("from", &Range_Machine::from);
        layout.Parameter("to", &Range_Machine::to);
      };
    }
  };
  return {std::in_place, [&] { return Range_Machine{from, to}; }};
}
