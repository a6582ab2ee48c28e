#include <movenext/movenext.hpp>
#include <string>

mn::Routine<> Say(const std::string& text);
mn::Routine<> Greet() {
  struct Greet_Machine {
    int state = 0;
    mn::detail::Waiting<void> current;
    mn::detail::Slot<std::string> temp;

    bool MoveNext() {
      switch (state) { case 0: break; case 1: goto enter_temp; default: return false; }
      state = -1;
      {
        ::new (temp.Raw()) std::string("hello");
      enter_temp:
        mn::detail::Guard temp_guard(temp, state);
        if (state > 0) goto resume_1;
        current.AwaitChild(Say(temp.Forward()));
        state = 1;
        return true;
      resume_1:
        state = -1;
        current.Rethrow();
      }
      state = -2;
      return false;
    }

    static constexpr auto Layout() {
      return [](auto& layout) {
        layout.Function("Greet", "await_with_temporary.cpp", {5, 6});
        layout.Local("(temp)", &Greet_Machine::temp, 1, 1);
        layout.ClosedClass("allocator", mn::detail::ClassKind::Copyable);
      };
    }
  };
  return {std::in_place, [] { return Greet_Machine{}; }};
}
