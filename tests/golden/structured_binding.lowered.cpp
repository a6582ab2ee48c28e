#include <movenext/movenext.hpp>
#include <utility>

std::pair<int, int> Size();
mn::Enumerator<int> Sides() {
  struct Sides_Machine {
    int state = 0;
    int current;
    mn::detail::Slot<std::pair<int, int>> bound;

    bool MoveNext() {
      switch (state) { case 0: break; case 1: case 2: goto enter_bound; default: return false; }
      state = -1;
      {
        ::new (bound.Raw()) std::pair<int, int>(Size());
      enter_bound:
        [[maybe_unused]] auto& [width, height] = *bound;
        if (state > 0) switch (state) { case 1: goto resume_1; default: goto resume_2; }
        current = width;
        state = 1;
        return true;
      resume_1:
        state = -1;
        current = height;
        state = 2;
        return true;
      resume_2:
        state = -1;
      }
      state = -2;
      return false;
    }

    static constexpr auto Layout() {
      return [](auto& layout) {
        layout.Function("Sides", "structured_binding.cpp", {5, 7, 8});
        layout.Local("[width, height]", &Sides_Machine::bound, 1, 2);
        layout.PointsInside();
      };
    }
  };
  return {std::in_place, [] { return Sides_Machine{}; }};
}
