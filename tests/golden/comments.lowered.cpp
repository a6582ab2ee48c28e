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
      state = -2;
      return false;
    }

    static constexpr auto FrameTable() {
      namespace table = mn::detail::table;
      MN_DETAIL_BEGIN_OFFSETS
      return table::Frame<3, 1, 0>{
        "Explained", "comments.cpp", {3, 5, 8}, {
          table::Current("int", MN_DETAIL_FIELD(Explained_Machine, current)),
        }};
      MN_DETAIL_END_OFFSETS
    }
  };
  return {std::in_place, [] { return Explained_Machine{}; }};
}
