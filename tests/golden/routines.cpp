#include <movenext/movenext.hpp>

mn::Routine<int> AskForKey();

class Door {
 public:
  mn::Routine<bool> Open();

 private:
  double angle = 0;
  int lock = 7;
  bool blocked = false;
};

MN_GENERATOR mn::Routine<bool> Door::Open() {
  co_yield mn::WaitForSeconds(0.5);
  int key = co_await AskForKey();
  if (key != lock) co_return false;
  co_yield mn::WaitWhile([this] { return blocked; });
  while (angle < 90) {
    angle += 45 * mn::Time().deltaTime;
    co_yield nullptr;
  }
  co_return true;
}
