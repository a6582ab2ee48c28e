#include <movenext/movenext.hpp>

mn::Enumerator<int> Retry(int tries) {
  struct Retry_Machine {
    int tries;
    int state = 0;
    int current{};

    bool MoveNext() {
      switch (state) { case 0: break; case 1: goto resume_1; default: return false; }
      state = -1;
    again:
      current = tries;
      state = 1;
      return true;
    resume_1:
      state = -1;
      if (--tries > 0) goto again;
      state = -2;
      return false;
    }

    static constexpr auto Layout() {
      return [](auto& layout) {
        layout.Function("Retry", "goto.cpp", {3, 5});
        layout.Parameter("tries", &Retry_Machine::tries);
      };
    }
  };
  return {std::in_place, [&] { return Retry_Machine{tries}; }};
}
