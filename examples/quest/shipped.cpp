// The quest as it shipped.
#include "quest.hpp"

struct Tally {
  int wolves = 0;
};

MN_GENERATOR MN_SAVEABLE mn::Routine<> Quest(Village& village, std::string giver) {
  Say(giver + " wants five wolves dead");
  for (Tally tally; tally.wolves < 5;) {
    MN_POINT("hunting") co_await village.wolfKilled;
    Say("wolf " + std::to_string(++tally.wolves));
  }
  MN_POINT("payday") co_yield mn::WaitForSeconds(30);
  Say(giver + " pays 10 gold");
}
