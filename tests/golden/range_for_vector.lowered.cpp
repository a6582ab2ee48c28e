#include <movenext/movenext.hpp>
#include <vector>

mn::Enumerator<int> Each(const std::vector<int>& all) {
  struct Each_Machine {
    mn::detail::Slot<const std::vector<int>&> all_;
    int state = 0;
    int current{};
    mn::detail::Slot<mn::detail::CursorOver<const std::vector<int>>> loop{};

    bool MoveNext() {
      auto& all = *all_;
      switch (state) { case 0: break; case 1: goto resume_1; default: return false; }
      state = -1;
      ::new (loop.Raw()) mn::detail::CursorOver<const std::vector<int>>(all);
      for (; loop->More(all); loop->Next()) {
        int one;
        one = loop->Get(all);
        current = one;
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
        layout.Function("Each", "range_for_vector.cpp", {4, 5});
        layout.Local("(loop)", &Each_Machine::loop, 1, 1);
        layout.Parameter("all", &Each_Machine::all_);
        layout.Borrows("(loop)", mn::detail::Loan::SealedBuffer, 1, 1, &Each_Machine::all_);
      };
    }
  };
  return {std::in_place, [&] { return Each_Machine{all}; }};
}
