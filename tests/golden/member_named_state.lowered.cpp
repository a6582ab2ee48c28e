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
        state = -2;
        return false;
      }

      static constexpr auto FrameTable() {
        namespace table = mn::detail::table;
        MN_DETAIL_BEGIN_OFFSETS
        return table::Frame<2, 2, 0>{
          "Light::States", "member_named_state.cpp", {4, 5}, {
            table::Self("this", "const Light *", MN_DETAIL_FIELD(States_Machine, self)),
            table::Current("int", MN_DETAIL_FIELD(States_Machine, current)),
          }};
        MN_DETAIL_END_OFFSETS
      }
    };
    return {std::in_place, [&] { return States_Machine{this}; }};
  }
  int state = 0;
};
