#include <movenext/movenext.hpp>

mn::Routine<bool> Agrees();
void Go();
mn::Routine<> Offer() {
  struct Offer_Machine {
    int state = 0;
    mn::detail::Waiting<void> current;

    bool MoveNext() {
      bool condition{};
      switch (state) { case 0: break; case 1: goto resume_1; default: return false; }
      state = -1;
      {
        current.AwaitChild(Agrees());
        state = 1;
        return true;
      resume_1:
        state = -1;
        condition = static_cast<bool>(current.Result<bool>());
        if (condition) Go();
      }
      state = -2;
      return false;
    }

    static constexpr auto FrameTable() {
      namespace table = mn::detail::table;
      MN_DETAIL_BEGIN_OFFSETS
      return table::Frame<2, 1, 0>{
        "Offer", "await_in_condition.cpp", {5, 6}, {
          table::Result(MN_DETAIL_FIELD(Offer_Machine, current)),
        }};
      MN_DETAIL_END_OFFSETS
    }
  };
  return {std::in_place, [] { return Offer_Machine{}; }};
}
