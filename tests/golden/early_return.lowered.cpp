#include <movenext/movenext.hpp>

mn::Enumerator<int> Maybe(bool skip) {
  struct Maybe_Machine {
    bool skip;
    int state = 0;
    int current{};

    bool MoveNext() {
      switch (state) { case 0: break; case 1: goto resume_1; default: return false; }
      state = -1;
      if (skip) goto done;
      current = 1;
      state = 1;
      return true;
    resume_1:
      state = -1;
    done:
      state = -2;
      return false;
    }

    static constexpr auto Layout() {
      return [](auto& layout) {
        layout.Function("Maybe", "early_return.cpp", {3, 5});
        layout.Parameter("skip", &Maybe_Machine::skip);
      };
    }
  };
  return {std::in_place, [&] { return Maybe_Machine{skip}; }};
}
