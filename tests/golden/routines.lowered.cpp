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
    auto operator()(::Door*& self) const {
      return [self] { return self->blocked; };
    }
  };
  using closure_type = mn::detail::Made<closure_factory>;
  struct Open_Machine {
    ::Door* self_;
    int state = 0;
    mn::detail::Waiting<bool> current{};
    union {
      mn::detail::Slot<mn::WaitForSeconds> wait;
      mn::detail::Slot<mn::Routine<int>> wait_2;
      mn::detail::Slot<mn::WaitWhile<closure_type>> wait_3;
    };

    bool MoveNext() {
      auto& self = self_;
      switch (state) {
        case 0: break;
        case 1: goto resume_1;
        case 2: goto enter_wait;
        case 3: goto resume_3;
        case 4: goto resume_4;
        default: return false;
      }
      state = -1;
      {
        ::new (wait.Raw()) mn::WaitForSeconds(mn::WaitForSeconds(0.5));
        current.Yield(wait.Forward());
        state = 1;
        return true;
      resume_1:
        state = -1;
        current.Rethrow();
        int key;
        {
          ::new (wait_2.Raw()) mn::Routine<int>(AskForKey());
        enter_wait:
          mn::detail::Guard wait_2_guard(wait_2, state);
          if (state > 0) goto resume_2;
          if (current.Await(wait_2.Forward())) {
            state = 2;
            return true;
          }
        resume_2:
          state = -1;
          key = current.Result(wait_2.Forward());
        }
        if (key != self->lock) {
          current.Return(false);
          goto done;
        }
        ::new (wait_3.Raw()) mn::WaitWhile<closure_type>(mn::WaitWhile(closure_factory()(self)));
        current.Yield(wait_3.Forward());
        state = 3;
        return true;
      resume_3:
        state = -1;
        current.Rethrow();
        while (self->angle < 90) {
          self->angle += 45 * mn::Time().deltaTime;
          current.Yield(nullptr);
          state = 4;
          return true;
        resume_4:
          state = -1;
        }
        {
          current.Return(true);
          goto done;
        }
      }
    done:;
      state = -2;
      return false;
    }

    static constexpr auto Layout() {
      return [](auto& layout) {
        layout.Function("Open", "routines.cpp", {15, 16, 17, 19, 22});
        layout.Local("wait", &Open_Machine::wait_3, 3, 3);
        layout.Local("wait", &Open_Machine::wait_2, 2, 2);
        layout.Local("wait", &Open_Machine::wait, 1, 1);
        layout.Parameter("self", &Open_Machine::self_);
      };
    }
  };
  return Open_Machine{this, 0, {}, {}};
}
