#include <movenext/movenext.hpp>

mn::Enumerator<char> Spell(int n) {
  struct Spell_Machine {
    int n;
    int state = 0;
    char current{};

    bool MoveNext() {
      switch (state) {
        case 0: break;
        case 1: goto resume_1;
        case 2: goto resume_2;
        default: return false;
      }
      state = -1;
      switch (n) {
        case 0:
          current = 'z';
          state = 1;
          return true;
        resume_1:
          state = -1;
          break;
        default:
          current = 'n';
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
        "Spell", "switch.cpp", {3, 6, 9}, {
          table::Parameter("n", "int", MN_DETAIL_FIELD(Spell_Machine, n)),
          table::Current("char", MN_DETAIL_FIELD(Spell_Machine, current)),
        }};
      MN_DETAIL_END_OFFSETS
    }
  };
  return {std::in_place, [&] { return Spell_Machine{n}; }};
}
