#include <movenext/movenext.hpp>
#include <string>

std::string Name();
mn::Enumerator<char> Letters() {
  struct Letters_Machine {
    int state = 0;
    char current;
    mn::detail::Slot<std::string> range;
    mn::detail::Slot<mn::detail::CursorOver<std::string>> loop;

    bool MoveNext() {
      switch (state) { case 0: break; case 1: goto enter_range; default: return false; }
      state = -1;
      {
        ::new (range.Raw()) std::string(Name());
      enter_range:
        mn::detail::Guard range_guard(range, state);
        if (state > 0) goto resume_1;
        ::new (loop.Raw()) mn::detail::CursorOver<std::string>(*range);
        for (; loop->More(*range); loop->Next()) {
          char letter;
          letter = loop->Get(*range);
          current = letter;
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
        layout.Function("Letters", "range_for_temporary.cpp", {5, 6});
        layout.Local("(loop)", &Letters_Machine::loop, 1, 1);
        layout.Local("(range)", &Letters_Machine::range, 1, 1);
        layout.PointsInside();
      };
    }
  };
  return {std::in_place, [] { return Letters_Machine{}; }};
}
