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

    bool MoveNext() {
      bool condition{};
      switch (state) {
        case 0: break;
        case 1: goto resume_1;
        case 2: goto resume_2;
        case 3: goto resume_3;
        default: return false;
      }
      state = -1;
      current.YieldOn(mn::WaitForSeconds(0.5));
      state = 1;
      return true;
    resume_1:
      state = -1;
      {
        current.AwaitChild(AskForKey());
        state = 2;
        return true;
      resume_2:
        state = -1;
        condition = static_cast<bool>(current.Result<int>() != 7);
        if (condition) goto done;
      }
      while (self->angle < 90) {
        self->angle += 45 * mn::Time().deltaTime;
        current.YieldOn(nullptr);
        state = 3;
        return true;
      resume_3:
        state = -1;
      }
    done:
      state = -2;
      return false;
    }

    static constexpr auto FrameTable() {
      namespace table = mn::detail::table;
      MN_DETAIL_BEGIN_OFFSETS
      return table::Frame<4, 2, 0>{
        "Door::Open", "door.cpp", {10, 11, 12, 15}, {
          table::Self("this", "Door *", MN_DETAIL_FIELD(Open_Machine, self)),
          table::Result(MN_DETAIL_FIELD(Open_Machine, current)),
        }};
      MN_DETAIL_END_OFFSETS
    }
  };
  return {std::in_place, [&] { return Open_Machine{this}; }};
}
