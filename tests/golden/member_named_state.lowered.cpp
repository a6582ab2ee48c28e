#include <movenext/movenext.hpp>

struct Light {
  mn::Enumerator<int> States() const {
    struct States_Machine {
      const Light* self;
      int state = 0;
      int current{};

      bool MoveNext() {
        switch (state) { case 0: break; case 1: goto resume_1; default: return false; }
        state = -1;
        current = self->state;
        state = 1;
        return true;
      resume_1:
        state = -1;
        state = -2;
        return false;
      }

      static constexpr auto Layout() {
        return [](auto& layout) {
          layout.Function("States", "member_named_state.cpp", {4, 5});
          layout.Self(&States_Machine::self);
        };
      }
    };
    return {std::in_place, [&] { return States_Machine{this}; }};
  }
  int state = 0;
};
