#include <movenext/movenext.hpp>

mn::Enumerator<int> GetCounter() {
  struct GetCounter_Machine {
    int state = 0;
    int current;
    int count;

    bool MoveNext() {
      switch (state) { case 0: break; case 1: goto resume_1; default: return false; }
      state = -1;
      for (count = 0; count < 10; count++) {
        current = count;
        state = 1;
        return true;
      resume_1:
        state = -1;
      }
      state = -2;
      return false;
    }

    static constexpr auto Layout() {
      return [](auto& layout) {
        layout.Function("GetCounter", "counter.cpp", {3, 4});
        layout.Local("count", &GetCounter_Machine::count, 1, 1);
      };
    }
  };
  return {std::in_place, [] { return GetCounter_Machine{}; }};
}
