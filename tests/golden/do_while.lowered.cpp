#include <movenext/movenext.hpp>

mn::Enumerator<int> Digits(int n) {
  struct Digits_Machine {
    int n;
    int state = 0;
    int current{};

    bool MoveNext() {
      switch (state) { case 0: break; case 1: goto resume_1; default: return false; }
      state = -1;
      do {
        current = n % 10;
        state = 1;
        return true;
      resume_1:
        state = -1;
        n /= 10;
      } while (n != 0);
      state = -2;
      return false;
    }

    static constexpr auto Layout() {
      return [](auto& layout) {
        layout.Function("Digits", "do_while.cpp", {3, 5});
        layout.Parameter("n", &Digits_Machine::n);
      };
    }
  };
  return {std::in_place, [&] { return Digits_Machine{n}; }};
}
