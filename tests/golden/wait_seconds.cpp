#include <movenext/movenext.hpp>

MN_GENERATOR mn::Routine<> Pause() {
  co_yield mn::WaitForSeconds(1);
}
