#include <movenext/movenext.hpp>

mn::Routine<int> Ask();
mn::Routine<int> Choose(bool asks) {
  struct Choose_Machine {
    bool asks;
    int state = 0;
    mn::detail::Waiting<int> current{};
    bool flag{};

    bool MoveNext() {
      switch (state) { case 0: break; case 1: goto resume_1; default: return false; }
      state = -1;
      flag = static_cast<bool>(asks);
      if (flag) {
        current.AwaitChild(Ask());
        state = 1;
        return true;
      resume_1:
        state = -1;
      }
      current.Return(flag ? current.Result<int>() : 0);
      goto done;
    done:
      state = -2;
      return false;
    }

    static constexpr auto FrameTable() {
      namespace table = mn::detail::table;
      MN_DETAIL_BEGIN_OFFSETS
      return table::Frame<2, 3, 0>{
        "Choose", "await_in_branch.cpp", {4, 5}, {
          table::Local("(flag)", "", MN_DETAIL_FIELD(Choose_Machine, flag), 1, 1),
          table::Parameter("asks", "bool", MN_DETAIL_FIELD(Choose_Machine, asks)),
          table::Result(MN_DETAIL_FIELD(Choose_Machine, current)),
        }};
      MN_DETAIL_END_OFFSETS
    }
  };
  return {std::in_place, [&] { return Choose_Machine{asks}; }};
}
