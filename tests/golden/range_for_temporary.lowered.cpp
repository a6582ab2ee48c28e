#include <movenext/movenext.hpp>
#include <string>

std::string Name();
mn::Enumerator<char> Letters() {
  struct Letters_Machine {
    int state = 0;
    char current;
    mn::detail::Slot<std::string> range;
    mn::detail::Slot<mn::detail::CursorOver<std::string>> loop;

    bool MoveNext() {
      switch (state) { case 0: break; case 1: goto enter_range; default: return false; }
      state = -1;
      {
        ::new (range.Raw()) std::string(Name());
      enter_range:
        mn::detail::Guard range_guard(range, state);
        if (state > 0) goto resume_1;
        loop.Emplace(*range);
        for (; loop->More(*range); loop->Next()) {
          char letter;
          letter = loop->Get(*range);
          current = letter;
          state = 1;
          return true;
        resume_1:
          state = -1;
        }
      }
      state = -2;
      return false;
    }

    void DestroyLocals(int at) {
      if (at == 1) this->range.Destroy();
    }

    static constexpr auto FrameTable() {
      namespace table = mn::detail::table;
      MN_DETAIL_BEGIN_OFFSETS
      return table::Frame<2, 3, 0>{
        "Letters", "range_for_temporary.cpp", {5, 6}, {
          table::Local<
            table::Class<__gnu_cxx::__normal_iterator<char*, std::basic_string<char>>, 8, 0, table::At<0, table::Pointer>>
          >("(loop)", "", MN_DETAIL_FIELD(Letters_Machine, loop), 1, 1, table::kFromLocal),
          table::Local("(range)", "", MN_DETAIL_FIELD(Letters_Machine, range), 1, 1, table::kFromLocal),
          table::Current("char", MN_DETAIL_FIELD(Letters_Machine, current)),
        }, {}, /*pointsInside=*/true};
      MN_DETAIL_END_OFFSETS
    }
  };
  return {std::in_place, [] { return Letters_Machine{}; }};
}
