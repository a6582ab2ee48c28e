#include <movenext/movenext.hpp>

void Close();
mn::Enumerator<int> Open() {
  struct closure_factory {
    auto operator()() const {
      return [] { Close(); };
    }
  };
  using closure_type = mn::detail::Made<closure_factory>;
  struct Open_Machine {
    int state = 0;
    int current;
    mn::detail::Slot<mn::Finally<closure_type>> closer_;

    bool MoveNext() {
      switch (state) { case 0: break; case 1: goto enter_closer; default: return false; }
      state = -1;
      {
        ::new (closer_.Raw()) mn::Finally<closure_type>{closure_factory()()};
      enter_closer:
        mn::detail::Guard closer_guard(closer_, state);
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
      if (at == 1) this->closer_.Destroy();
    }

    static constexpr auto FrameTable() {
      namespace table = mn::detail::table;
      MN_DETAIL_BEGIN_OFFSETS
      return table::Frame<2, 2, 0>{
        "Open", "finally.cpp", {4, 6}, {
          table::Local<
            table::Closure<closure_type, 1, 0>
          >("closer", "mn::Finally<(lambda)>", MN_DETAIL_FIELD(Open_Machine, closer_), 1, 1),
          table::Current("int", MN_DETAIL_FIELD(Open_Machine, current)),
        }};
      MN_DETAIL_END_OFFSETS
    }
  };
  return {std::in_place, [] { return Open_Machine{}; }};
}
