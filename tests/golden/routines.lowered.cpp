#include <movenext/movenext.hpp>

mn::Routine<int> AskForKey();

class Door {
 public:
  mn::Routine<bool> Open();

 private:
  double angle = 0;
  int lock = 7;
  bool blocked = false;
};

mn::Routine<bool> Door::Open() {
  struct closure_factory {
    auto operator()(Door*& self) const {
      return [self] { return self->blocked; };
    }
  };
  using closure_type = mn::detail::Made<closure_factory>;
  struct Open_Machine {
    Door* self_;
    int state = 0;
    mn::detail::Waiting<bool> current{};
    mn::detail::Slot<mn::WaitWhile<closure_type>> wait{};

    bool MoveNext() {
      auto& self = self_;
      switch (state) {
        case 0: break;
        case 1: goto resume_1;
        case 2: goto resume_2;
        case 3: goto resume_3;
        case 4: goto resume_4;
        default: return false;
      }
      state = -1;
      current.YieldOn(mn::WaitForSeconds(0.5));
      state = 1;
      return true;
    resume_1:
      state = -1;
      int key;
      current.AwaitChild(AskForKey());
      state = 2;
      return true;
    resume_2:
      state = -1;
      key = current.Result<int>();
      if (key != self->lock) {
        current.Return(false);
        goto done;
      }
      current.YieldOn(wait, mn::WaitWhile(closure_factory()(self)));
      state = 3;
      return true;
    resume_3:
      state = -1;
      current.Rethrow(wait.Take());
      while (self->angle < 90) {
        self->angle += 45 * mn::Time().deltaTime;
        current.YieldOn(nullptr);
        state = 4;
        return true;
      resume_4:
        state = -1;
      }
      current.Return(true);
      goto done;
    done:
      state = -2;
      return false;
    }

    static constexpr auto FrameTable() {
      namespace table = mn::detail::table;
      MN_DETAIL_BEGIN_OFFSETS
      return table::Frame<5, 3, 0>{
        "Door::Open", "routines.cpp", {15, 16, 17, 19, 22}, {
          table::Local<
            table::Captures<closure_type, table::Pointer>
          >("(wait)", "", MN_DETAIL_FIELD(Open_Machine, wait), 3, 3, table::kFromParameter),
          table::Self("this", "Door *", MN_DETAIL_FIELD(Open_Machine, self_)),
          table::Result(MN_DETAIL_FIELD(Open_Machine, current)),
        }};
      MN_DETAIL_END_OFFSETS
    }
  };
  return {std::in_place, [&] { return Open_Machine{this}; }};
}
