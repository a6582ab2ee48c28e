#include <movenext/movenext.hpp>

mn::Routine<int> Join(mn::Coroutine<int> other) {
  struct Join_Machine {
    mn::Coroutine<int> other;
    int state = 0;
    mn::detail::Waiting<int> current{};

    bool MoveNext() {
      switch (state) { case 0: break; case 1: goto resume_1; default: return false; }
      state = -1;
      current.Await(other);
      state = 1;
      return true;
    resume_1:
      state = -1;
      current.Return(current.Result(other));
      goto done;
    done:
      state = -2;
      return false;
    }

    static constexpr auto FrameTable() {
      namespace table = mn::detail::table;
      MN_DETAIL_BEGIN_OFFSETS
      return table::Frame<2, 2, 0>{
        "Join", "wait_handle.cpp", {3, 4}, {
          table::Parameter("other", "mn::Coroutine<int>", MN_DETAIL_FIELD(Join_Machine, other)),
          table::Result(MN_DETAIL_FIELD(Join_Machine, current)),
        }};
      MN_DETAIL_END_OFFSETS
    }
  };
  return {std::in_place, [&] { return Join_Machine{std::move(other)}; }};
}
