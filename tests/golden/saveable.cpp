#include <movenext/movenext.hpp>
#include <movenext/save.hpp>

struct Village {
  mn::Signal wolfKilled;
  int gold = 0;
};

MN_GENERATOR MN_SAVEABLE mn::Routine<> Quest(Village& village, int reward) {
  for (int wolves = 0; wolves < 5; wolves++) {
    MN_POINT("hunting") co_await village.wolfKilled;
  }
  village.gold += reward;
}

void Name(mn::Names& names, Village& village) { names.Add("village", village); }
