#include <movenext/movenext.hpp>
#include <string>

mn::Enumerator<std::string> Words() {
  struct Words_Machine {
    int state = 0;
    mn::detail::Yielded<std::string> current;

    bool MoveNext() {
      switch (state) { case 0: break; case 1: goto resume_1; default: return false; }
      state = -1;
      current.Set("one");
      state = 1;
      return true;
    resume_1:
      state = -1;
      state = -2;
      return false;
    }

    static constexpr auto Layout() {
      return [](auto& layout) {
        layout.Function("Words", "string_elements.cpp", {4, 5});
        layout.ClosedClass("allocator", mn::detail::ClassKind::Copyable);
      };
    }
  };
  return {std::in_place, [] { return Words_Machine{}; }};
}
