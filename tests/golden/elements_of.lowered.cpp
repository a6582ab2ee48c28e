#include <movenext/movenext.hpp>

mn::Enumerator<int> Inner();
mn::Enumerator<int> Outer() {
  struct Outer_Machine {
    int state = 0;
    int current;
    mn::detail::Slot<mn::Enumerator<int>> temp;
    mn::detail::Slot<mn::detail::NestedElements<int, mn::ElementsOf<mn::Enumerator<int>&&>>> elements;

    bool MoveNext() {
      switch (state) { case 0: break; case 1: goto enter_temp; default: return false; }
      state = -1;
      {
        ::new (temp.Raw()) mn::Enumerator<int>(Inner());
      enter_temp:
        mn::detail::Guard temp_guard(temp, state);
        if (state > 0) goto enter_elements;
        ::new (elements.Raw()) mn::detail::NestedElements<int, mn::ElementsOf<mn::Enumerator<int>&&>>(mn::ElementsOf(temp.Forward()));
      enter_elements:
        mn::detail::Guard elements_guard(elements, state);
        if (state > 0) goto resume_1;
        while (elements->Next(current)) {
          state = 1;
          return true;
        resume_1:
          state = -1;
        }
      }
      state = -2;
      return false;
    }

    void DestroyLocals(int at) {
      if (at == 1) this->elements.Destroy();
      if (at == 1) this->temp.Destroy();
    }

    static constexpr auto FrameTable() {
      namespace table = mn::detail::table;
      MN_DETAIL_BEGIN_OFFSETS
      return table::Frame<2, 3, 0>{
        "Outer", "elements_of.cpp", {4, 5}, {
          table::Local("(elements)", "", MN_DETAIL_FIELD(Outer_Machine, elements), 1, 1, table::kFromLocal | table::kLent),
          table::Local("(temp)", "", MN_DETAIL_FIELD(Outer_Machine, temp), 1, 1, table::kFromLocal | table::kLent),
          table::Current("int", MN_DETAIL_FIELD(Outer_Machine, current)),
        }, {}, /*pointsInside=*/true};
      MN_DETAIL_END_OFFSETS
    }
  };
  return {std::in_place, [] { return Outer_Machine{}; }};
}
