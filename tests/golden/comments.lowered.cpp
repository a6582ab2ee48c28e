#include <movenext/movenext.hpp>

mn::Enumerator<int> Explained() {
  struct Explained_Machine {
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
      // Before.
      current = 1;
      state = 1;
      return true;
    resume_1:
      state = -1;  // Beside.

      /* After a gap. */
      current = 2;
      state = 2;
      return true;
    resume_2:
      state = -1;
      state = -2;
      return false;
    }

    static constexpr auto Layout() {
      return [](auto& layout) {
        layout.Function("Explained", "comments.cpp", {3, 5, 8});
      };
    }
  };
  return {std::in_place, [] { return Explained_Machine{}; }};
}
