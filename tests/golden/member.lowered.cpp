#include <movenext/movenext.hpp>

struct Counter {
  mn::Enumerator<int> Next() {
    struct Next_Machine {
      Counter* self;
      int state = 0;
      int current{};

      bool MoveNext() {
        switch (state) { case 0: break; case 1: goto resume_1; default: return false; }
        state = -1;
        current = ++self->count;
        state = 1;
        return true;
      resume_1:
        state = -1;
        state = -2;
        return false;
      }

      static constexpr auto Layout() {
        return [](auto& layout) {
          layout.Function("Next", "member.cpp", {4, 5});
          layout.Self(&Next_Machine::self);
        };
      }
    };
    return {std::in_place, [&] { return Next_Machine{this}; }};
  }
  int count = 0;
};
