#include <movenext/movenext.hpp>

mn::Routine<> Until(const bool& ready) {
  struct closure_factory {
    auto operator()(const bool& ready) const {
      return [&ready] { return ready; };
    }
  };
  using closure_type = mn::detail::Made<closure_factory>;
  struct Until_Machine {
    mn::detail::Slot<const bool&> ready_;
    int state = 0;
    mn::detail::Waiting<void> current{};
    mn::detail::Slot<mn::WaitUntil<closure_type>> wait{};

    bool MoveNext() {
      auto& ready = *ready_;
      switch (state) { case 0: break; case 1: goto resume_1; default: return false; }
      state = -1;
      current.YieldOn(wait, mn::WaitUntil(closure_factory()(ready)));
      state = 1;
      return true;
    resume_1:
      state = -1;
      current.Rethrow(wait.Take());
      state = -2;
      return false;
    }

    static constexpr auto FrameTable() {
      namespace table = mn::detail::table;
      MN_DETAIL_BEGIN_OFFSETS
      return table::Frame<2, 3, 0>{
        "Until", "wait_until.cpp", {3, 4}, {
          table::Local<
            table::Captures<closure_type, table::Reference>
          >("(wait)", "", MN_DETAIL_FIELD(Until_Machine, wait), 1, 1, table::kFromParameter),
          table::Parameter("ready", "const bool &", MN_DETAIL_FIELD(Until_Machine, ready_)),
          table::Result(MN_DETAIL_FIELD(Until_Machine, current)),
        }};
      MN_DETAIL_END_OFFSETS
    }
  };
  return {std::in_place, [&] { return Until_Machine{ready}; }};
}
