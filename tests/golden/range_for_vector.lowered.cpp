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
      loop.Emplace(all);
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

    static constexpr auto FrameTable() {
      namespace table = mn::detail::table;
      MN_DETAIL_BEGIN_OFFSETS
      return table::Frame<2, 3, 1>{
        "Each", "range_for_vector.cpp", {4, 5}, {
          table::Local<
            table::Class<__gnu_cxx::__normal_iterator<const int*, std::vector<int>>, 8, 0, table::At<0, table::Pointer>>
          >("(loop)", "", MN_DETAIL_FIELD(Each_Machine, loop), 1, 1, table::kFromParameter),
          table::Parameter("all", "const std::vector<int> &", MN_DETAIL_FIELD(Each_Machine, all_)),
          table::Current("int", MN_DETAIL_FIELD(Each_Machine, current)),
        }, {{
          {table::Loan::Kind::Sealed, "(loop)", table::Loan::kUnnamed, 1, 1, 1, /*isOfTarget=*/true},
        }}};
      MN_DETAIL_END_OFFSETS
    }
  };
  return {std::in_place, [&] { return Each_Machine{all}; }};
}
