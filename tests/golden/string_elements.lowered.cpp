#include <movenext/movenext.hpp>
#include <string>

mn::Enumerator<std::string> Words() {
  struct Words_Machine {
    int state = 0;
    mn::detail::Yielded<std::string> current;

    bool MoveNext() {
      switch (state) { case 0: break; case 1: goto resume_1; default: return false; }
      state = -1;
      current.Set("one");
      state = 1;
      return true;
    resume_1:
      state = -2;
      return false;
    }

    static constexpr auto FrameTable() {
      namespace table = mn::detail::table;
      MN_DETAIL_BEGIN_OFFSETS
      return table::Frame<2, 1, 0>{
        "Words", "string_elements.cpp", {4, 5}, {
          table::Current("std::string", MN_DETAIL_FIELD(Words_Machine, current)),
        }};
      MN_DETAIL_END_OFFSETS
    }
  };
  return {std::in_place, [] { return Words_Machine{}; }};
}
