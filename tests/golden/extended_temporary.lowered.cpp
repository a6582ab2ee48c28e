#include <movenext/movenext.hpp>
#include <string>

std::string Name();
mn::Enumerator<char> Ends() {
  struct Ends_Machine {
    int state = 0;
    char current;
    mn::detail::Slot<const std::string&> name_;
    mn::detail::MaybeSlot<std::string> temp;

    bool MoveNext() {
      switch (state) { case 0: break; case 1: case 2: goto enter_name_temporaries; default: return false; }
      state = -1;
      {
      enter_name_temporaries:
        mn::detail::Guard temp_guard(temp, state);
        if (state > 0) goto enter_name;
        temp.Filled(::new (temp.Raw()) std::string(Name()));
        name_.Bind(temp.Forward());
      enter_name:
        auto& name = *name_;
        if (state > 0) switch (state) { case 1: goto resume_1; default: goto resume_2; }
        current = name.front();
        state = 1;
        return true;
      resume_1:
        state = -1;
        current = name.back();
        state = 2;
        return true;
      resume_2:
        state = -1;
      }
      state = -2;
      return false;
    }

    void DestroyLocals(int at) {
      if (at >= 1 && at <= 2) this->temp.Destroy();
    }

    static constexpr auto FrameTable() {
      namespace table = mn::detail::table;
      MN_DETAIL_BEGIN_OFFSETS
      return table::Frame<3, 3, 0>{
        "Ends", "extended_temporary.cpp", {5, 7, 8}, {
          table::Local("name", "const std::string &", MN_DETAIL_FIELD(Ends_Machine, name_), 1, 2),
          table::Local("(temp)", "", MN_DETAIL_FIELD(Ends_Machine, temp), 1, 2),
          table::Current("char", MN_DETAIL_FIELD(Ends_Machine, current)),
        }, {}, /*pointsInside=*/true};
      MN_DETAIL_END_OFFSETS
    }
  };
  return {std::in_place, [] { return Ends_Machine{}; }};
}
