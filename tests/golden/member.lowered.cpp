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
        state = -2;
        return false;
      }

      static constexpr auto FrameTable() {
        namespace table = mn::detail::table;
        MN_DETAIL_BEGIN_OFFSETS
        return table::Frame<2, 2, 0>{
          "Counter::Next", "member.cpp", {4, 5}, {
            table::Self("this", "Counter *", MN_DETAIL_FIELD(Next_Machine, self)),
            table::Current("int", MN_DETAIL_FIELD(Next_Machine, current)),
          }};
        MN_DETAIL_END_OFFSETS
      }
    };
    return {std::in_place, [&] { return Next_Machine{this}; }};
  }
  int count = 0;
};
