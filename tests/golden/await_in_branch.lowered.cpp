#include <movenext/movenext.hpp>

mn::Routine<int> Ask();
mn::Routine<int> Choose(bool asks) {
  struct Choose_Machine {
    bool asks;
    int state = 0;
    mn::detail::Waiting<int> current{};
    bool flag{};

    bool MoveNext() {
      switch (state) { case 0: break; case 1: goto resume_1; default: return false; }
      state = -1;
      flag = static_cast<bool>(asks);
      if (flag) {
        current.AwaitChild(Ask());
        state = 1;
        return true;
      resume_1:
        state = -1;
      }
      current.Return(flag ? current.Result<int>() : 0);
      goto done;
    done:
      state = -2;
      return false;
    }

    static constexpr auto Layout() {
      return [](auto& layout) {
        layout.Function("Choose", "await_in_branch.cpp", {4, 5});
        layout.Local("(flag)", &Choose_Machine::flag, 1, 1);
        layout.Parameter("asks", &Choose_Machine::asks);
      };
    }
  };
  return {std::in_place, [&] { return Choose_Machine{asks}; }};
}
