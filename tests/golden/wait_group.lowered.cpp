#include <movenext/movenext.hpp>

mn::Routine<> Walk();
mn::Routine<> Race(mn::Signal& stop) {
  using wait_type = decltype((mn::WhenAny(Walk(), stop)));
  struct Race_Machine {
    mn::detail::Slot<mn::Signal&> stop_;
    int state = 0;
    mn::detail::Waiting<void> current{};
    mn::detail::Slot<wait_type> wait{};

    bool MoveNext() {
      auto& stop = *stop_;
      switch (state) { case 0: break; case 1: goto resume_1; default: return false; }
      state = -1;
      current.Await(wait, mn::WhenAny(Walk(), stop));
      state = 1;
      return true;
    resume_1:
      state = -1;
      current.Result(wait.Take());
      state = -2;
      return false;
    }

    void DestroyLocals(int at) {
      if (at == 1) this->wait.Destroy();
    }

    static constexpr auto FrameTable() {
      namespace table = mn::detail::table;
      MN_DETAIL_BEGIN_OFFSETS
      return table::Frame<2, 3, 0>{
        "Race", "wait_group.cpp", {4, 5}, {
          table::Local("(wait)", "", MN_DETAIL_FIELD(Race_Machine, wait), 1, 1, table::kFromParameter | table::kLent),
          table::Parameter("stop", "mn::Signal &", MN_DETAIL_FIELD(Race_Machine, stop_)),
          table::Result(MN_DETAIL_FIELD(Race_Machine, current)),
        }};
      MN_DETAIL_END_OFFSETS
    }
  };
  return {std::in_place, [&] { return Race_Machine{stop}; }};
}
