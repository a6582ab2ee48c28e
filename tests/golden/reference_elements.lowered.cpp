#include <movenext/movenext.hpp>

mn::Enumerator<int&> Both(int& first, int& second) {
  struct Both_Machine {
    mn::detail::Slot<int&> first_;
    mn::detail::Slot<int&> second_;
    int state = 0;
    mn::detail::Yielded<int&> current{};

    bool MoveNext() {
      auto& first = *first_;
      auto& second = *second_;
      switch (state) {
        case 0: break;
        case 1: goto resume_1;
        case 2: goto resume_2;
        default: return false;
      }
      state = -1;
      current.Set(first);
      state = 1;
      return true;
    resume_1:
      state = -1;
      current.Set(second);
      state = 2;
      return true;
    resume_2:
      state = -2;
      return false;
    }

    static constexpr auto FrameTable() {
      namespace table = mn::detail::table;
      MN_DETAIL_BEGIN_OFFSETS
      return table::Frame<3, 3, 0>{
        "Both", "reference_elements.cpp", {3, 4, 5}, {
          table::Parameter("first", "int &", MN_DETAIL_FIELD(Both_Machine, first_)),
          table::Parameter("second", "int &", MN_DETAIL_FIELD(Both_Machine, second_)),
          table::Current("int &", MN_DETAIL_FIELD(Both_Machine, current), table::kFromParameter),
        }};
      MN_DETAIL_END_OFFSETS
    }
  };
  return {std::in_place, [&] { return Both_Machine{first, second}; }};
}
