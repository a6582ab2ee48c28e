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

    void DestroyLocals(int at) {
      if (at == 1) this->lock_.Destroy();
    }

    static constexpr auto FrameTable() {
      namespace table = mn::detail::table;
      MN_DETAIL_BEGIN_OFFSETS
      return table::Frame<2, 2, 0>{
        "Locked", "local_with_destructor.cpp", {7, 9}, {
          table::Local<
            table::Plain<Lock, table::kWritten>
          >("lock", "Lock", MN_DETAIL_FIELD(Locked_Machine, lock_), 1, 1),
          table::Current("int", MN_DETAIL_FIELD(Locked_Machine, current)),
        }};
      MN_DETAIL_END_OFFSETS
    }
  };
  return {std::in_place, [] { return Locked_Machine{}; }};
}
