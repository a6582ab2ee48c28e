#include <movenext/movenext.hpp>

void Watch(int*);
mn::Enumerator<int> Watched() {
  struct Watched_Machine {
    int state = 0;
    int current;
    int value;

    bool MoveNext() {
      switch (state) { case 0: break; case 1: goto resume_1; default: return false; }
      state = -1;
      value = 0;
      Watch(&value);
      current = 1;
      state = 1;
      return true;
    resume_1:
      state = -1;
      state = -2;
      return false;
    }

    static constexpr auto Layout() {
      return [](auto& layout) {
        layout.Function("Watched", "escaping_local.cpp", {4, 7});
        layout.Local("value", &Watched_Machine::value, 1, 1);
      };
    }
  };
  return {std::in_place, [] { return Watched_Machine{}; }};
}
