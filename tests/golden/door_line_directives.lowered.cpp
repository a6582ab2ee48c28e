#line 1 "door_line_directives.cpp"
#include <movenext/movenext.hpp>

mn::Routine<int> AskForKey();

struct Door {
  mn::Routine<> Open();
  double angle = 0;
};

mn::Routine<> Door::Open() {
  struct Open_Machine {
    Door* self;
    int state = 0;
    mn::detail::Waiting<void> current{};

#line 10
    bool MoveNext() {
#line 10
      bool condition{};
#line 10
      switch (state) {
#line 10
        case 0: break;
#line 10
        case 1: goto resume_1;
#line 10
        case 2: goto resume_2;
#line 10
        case 3: goto resume_3;
#line 10
        default: return false;
#line 10
      }
#line 10
      state = -1;
      current.YieldOn(mn::WaitForSeconds(0.5));
#line 11
      state = 1;
#line 11
      return true;
#line 11
    resume_1:
#line 11
      state = -1;
      {
#line 12
        current.AwaitChild(AskForKey());
#line 12
        state = 2;
#line 12
        return true;
#line 12
      resume_2:
#line 12
        state = -1;
#line 12
        condition = static_cast<bool>(current.Result<int>() != 7);
#line 12
        if (condition) goto done;
#line 12
      }
      while (self->angle < 90) {
        self->angle += 45 * mn::Time().deltaTime;
        current.YieldOn(nullptr);
#line 15
        state = 3;
#line 15
        return true;
#line 15
      resume_3:
#line 15
        state = -1;
      }
    done:
#line 17
      state = -2;
#line 17
      return false;
#line 17
    }

#line 1 "<movenext>"
    static constexpr auto FrameTable() {
      namespace table = mn::detail::table;
      MN_DETAIL_BEGIN_OFFSETS
      return table::Frame<4, 2, 0>{
        "Door::Open", "door_line_directives.cpp", {10, 11, 12, 15}, {
          table::Self("this", "Door *", MN_DETAIL_FIELD(Open_Machine, self)),
          table::Result(MN_DETAIL_FIELD(Open_Machine, current)),
        }};
      MN_DETAIL_END_OFFSETS
    }
  };
#line 17 "door_line_directives.cpp"
  return {std::in_place, [&] { return Open_Machine{this}; }};
#line 17
}
