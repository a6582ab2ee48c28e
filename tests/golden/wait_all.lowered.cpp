#include <movenext/movenext.hpp>

mn::Routine<> Fade(double seconds) {
  struct Fade_Machine {
    double seconds;
    int state = 0;
    mn::detail::Waiting<void> current{};

    bool MoveNext() {
      switch (state) { case 0: break; case 1: goto resume_1; default: return false; }
      state = -1;
      current.YieldOn(mn::WaitForSeconds(seconds));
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
        "Fade", "wait_all.cpp", {3, 3}, {
          table::Parameter("seconds", "double", MN_DETAIL_FIELD(Fade_Machine, seconds)),
          table::Result(MN_DETAIL_FIELD(Fade_Machine, current)),
        }};
      MN_DETAIL_END_OFFSETS
    }
  };
  return {std::in_place, [&] { return Fade_Machine{seconds}; }};
}

mn::Routine<> Both(double seconds) {
  using wait_type = decltype((mn::WhenAll(Fade(seconds), Fade(2), mn::WaitForFrames(3))));
  struct Both_Machine {
    double seconds;
    int state = 0;
    mn::detail::Waiting<void> current{};
    mn::detail::Slot<wait_type> wait{};

    bool MoveNext() {
      switch (state) { case 0: break; case 1: goto resume_1; default: return false; }
      state = -1;
      current.YieldOn(wait, mn::WhenAll(Fade(seconds), Fade(2), mn::WaitForFrames(3)));
      state = 1;
      return true;
    resume_1:
      state = -1;
      current.Rethrow(wait.Take());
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
        "Both", "wait_all.cpp", {5, 6}, {
          table::Local("(wait)", "", MN_DETAIL_FIELD(Both_Machine, wait), 1, 1, table::kLent),
          table::Parameter("seconds", "double", MN_DETAIL_FIELD(Both_Machine, seconds)),
          table::Result(MN_DETAIL_FIELD(Both_Machine, current)),
        }};
      MN_DETAIL_END_OFFSETS
    }
  };
  return {std::in_place, [&] { return Both_Machine{seconds}; }};
}
