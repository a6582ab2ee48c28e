#include <movenext/movenext.hpp>

struct Lock {
  Lock();
  ~Lock();
};
mn::Enumerator<int> Locked() {
  struct Locked_Machine {
    int state = 0;
    int current;
    mn::detail::Slot<Lock> lock_;

    bool MoveNext() {
      switch (state) { case 0: break; case 1: goto enter_lock; default: return false; }
      state = -1;
      {
        ::new (lock_.Raw()) Lock;
      enter_lock:
        mn::detail::Guard lock_guard(lock_, state);
        if (state > 0) goto resume_1;
        current = 1;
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
        layout.Function("Locked", "local_with_destructor.cpp", {7, 9});
        layout.Local("lock", &Locked_Machine::lock_, 1, 1);
        layout.ClosedClass("Lock", mn::detail::ClassKind::Copyable);
      };
    }
  };
  return {std::in_place, [] { return Locked_Machine{}; }};
}
