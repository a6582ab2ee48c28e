// The quest after a patch: a new opening, a new field, another goal and another ending.
#include "quest.hpp"

struct Tally {
  int gold = 10;
  long long wolves = 0;
};

MN_GENERATOR MN_SAVEABLE mn::Routine<> Quest(Village& village, std::string giver) {
  Say(giver + " clears her throat");
  co_yield nullptr;
  Say(giver + " wants four wolves dead");
  for (Tally tally; tally.wolves < 4;) {
    MN_POINT("hunting") co_await village.wolfKilled;
    tally.gold += 5;
    Say("wolf " + std::to_string(++tally.wolves) + ", and the bounty is " + std::to_string(tally.gold));
  }
  MN_POINT("payday") co_yield mn::WaitForSeconds(1);
  Say(giver + " pays, and throws in a pelt");
}
