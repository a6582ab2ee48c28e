#include <movenext/movenext.hpp>

MN_GENERATOR mn::Routine<> Skip() {
  co_await mn::WaitForFrames(3);
}
