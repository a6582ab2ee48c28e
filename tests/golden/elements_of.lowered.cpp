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

    static constexpr auto Layout() {
      return [](auto& layout) {
        layout.Function("Outer", "elements_of.cpp", {4, 5});
        layout.Local("(elements)", &Outer_Machine::elements, 1, 1);
        layout.Local("(temp)", &Outer_Machine::temp, 1, 1);
        layout.PointsInside();
      };
    }
  };
  return {std::in_place, [] { return Outer_Machine{}; }};
}
