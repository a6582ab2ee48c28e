#include <movenext/movenext.hpp>
#include <movenext/save.hpp>

struct Village {
  mn::Signal wolfKilled;
  int gold = 0;
};

MN_SAVEABLE mn::Routine<> Quest(Village& village, int reward) {
  struct Quest_Machine {
    mn::detail::Slot<Village&> village_;
    int reward;
    int state = 0;
    mn::detail::Waiting<void> current{};
    int wolves{};

    bool MoveNext() {
      auto& village = *village_;
      switch (state) { case 0: break; case 1: goto resume_1; default: return false; }
      state = -1;
      for (wolves = 0; wolves < 5; wolves++) {
        MN_POINT("hunting") 
        current.Await(village.wolfKilled);
        state = 1;
        return true;
      resume_1:
        state = -1;
        current.Result(village.wolfKilled);
      }
      village.gold += reward;
      state = -2;
      return false;
    }

    static constexpr auto FrameTable() {
      namespace table = mn::detail::table;
      MN_DETAIL_BEGIN_OFFSETS
      return table::Frame<2, 4, 0>{
        "Quest", "saveable.cpp", {9, 11}, {
          table::Local("wolves", "int", MN_DETAIL_FIELD(Quest_Machine, wolves), 1, 1),
          table::Parameter("village", "Village &", MN_DETAIL_FIELD(Quest_Machine, village_)),
          table::Parameter("reward", "int", MN_DETAIL_FIELD(Quest_Machine, reward)),
          table::Result(MN_DETAIL_FIELD(Quest_Machine, current)),
        }};
      MN_DETAIL_END_OFFSETS
    }

    static void SaveTable(mn::detail::save::Linker& linker) {
      namespace table = mn::detail::save::rows;
      using Saved0 = Village&;
      using Saved1 = table::Part<0, Saved0>;
      using Saved2 = int;
      using Saved3 = table::Plain<mn::Signal>;
      MN_DETAIL_BEGIN_OFFSETS
      linker.Link(table::Routine<Quest_Machine>("Quest", "(Village&, int)", 0x145e5d8df86cb92cU),
        // types
        {table::Reference<Saved0>("Village"),
        table::Opaque<Saved1>(""),
        table::Number<Saved2>(""),
        table::Channel<Saved3>("")},
        // their parts: whole, name, type, offset
        {{0, "", 1}},
        // waits
        {table::SignalWait(3)},
        // suspensions: name, tokens, kind, wait
        {{"hunting", "co_await village.wolfKilled", "co_await mn::Signal", 0}},
        // locals: first state, last that is saved, last
        {table::Parameter("village", 0, MN_DETAIL_FIELD(Quest_Machine, village_)),
        table::Parameter("reward", 2, MN_DETAIL_FIELD(Quest_Machine, reward)),
        table::Local("wolves", 2, MN_DETAIL_FIELD(Quest_Machine, wolves), 1, 1, 1)});
      MN_DETAIL_END_OFFSETS
    }
  };
  return {std::in_place, [&] { return Quest_Machine{village, reward}; }};
}

void Name(mn::Names& names, Village& village) { names.Add("village", village); }


// The insides of the objects that this file's saves may point into.
namespace mn::detail::save {
static const Registration kOutlines{[](Linker& linker) {
  namespace table = rows;
  using Saved0 = ::Village;
  using Saved1 = ::mn::Signal;
  using Saved2 = int;
  linker.LinkOutlines(
    // types
    {table::Class<Saved0, 16>("Village"),
    table::Channel<Saved1>("mn::Signal"),
    table::Number<Saved2>("")},
    // their parts: whole, name, type, offset
    {{0, "wolfKilled", 1},
    {0, "gold", 2, 8}});
}};
}  // namespace mn::detail::save
