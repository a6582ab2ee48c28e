#include <movenext/movenext.hpp>

mn::Routine<int> AskForKey();

struct Door {
  mn::Routine<> Open();
  double angle = 0;
};

MN_GENERATOR mn::Routine<> Door::Open() {
  co_yield mn::WaitForSeconds(0.5);
  if (co_await AskForKey() != 7) co_return;
  while (angle < 90) {
    angle += 45 * mn::Time().deltaTime;
    co_yield nullptr;
  }
}
