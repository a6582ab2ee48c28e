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

    static constexpr auto FrameTable() {
      namespace table = mn::detail::table;
      MN_DETAIL_BEGIN_OFFSETS
      return table::Frame<3, 2, 0>{
        "Sides", "structured_binding.cpp", {5, 7, 8}, {
          table::Local("[width, height]", "std::pair<int, int>", MN_DETAIL_FIELD(Sides_Machine, bound), 1, 2),
          table::Current("int", MN_DETAIL_FIELD(Sides_Machine, current)),
        }, {}, /*pointsInside=*/true};
      MN_DETAIL_END_OFFSETS
    }
  };
  return {std::in_place, [] { return Sides_Machine{}; }};
}
