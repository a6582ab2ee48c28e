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

    void DestroyLocals(int at) {
      if (at == 1) this->temp.Destroy();
    }

    static constexpr auto FrameTable() {
      namespace table = mn::detail::table;
      MN_DETAIL_BEGIN_OFFSETS
      return table::Frame<2, 2, 0>{
        "Greet", "await_with_temporary.cpp", {5, 6}, {
          table::Local("(temp)", "", MN_DETAIL_FIELD(Greet_Machine, temp), 1, 1, table::kLent),
          table::Result(MN_DETAIL_FIELD(Greet_Machine, current)),
        }};
      MN_DETAIL_END_OFFSETS
    }
  };
  return {std::in_place, [] { return Greet_Machine{}; }};
}
