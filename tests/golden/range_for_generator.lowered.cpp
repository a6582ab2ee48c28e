#include <movenext/movenext.hpp>

mn::Enumerator<int> Doubled(mn::Enumerator<int> source) {
  struct Doubled_Machine {
    mn::Enumerator<int> source;
    int state = 0;
    int current{};

    bool MoveNext() {
      switch (state) { case 0: break; case 1: goto resume_1; default: return false; }
      state = -1;
      while (source.MoveNext()) {
        int n;
        n = source.Current();
        current = 2 * n;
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
        layout.Function("Doubled", "range_for_generator.cpp", {3, 4});
        layout.Parameter("source", &Doubled_Machine::source);
        layout.PointsInside();
      };
    }
  };
  return {std::in_place, [&] { return Doubled_Machine{std::move(source)}; }};
}
