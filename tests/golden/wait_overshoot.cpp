#include <movenext/movenext.hpp>

MN_GENERATOR mn::Routine<double> Late() {
  co_return co_await mn::WaitForSeconds(1);
}
