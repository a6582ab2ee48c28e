#include <movenext/movenext.hpp>

MN_GENERATOR mn::Routine<> Until(const bool& ready) {
  co_yield mn::WaitUntil([&ready] { return ready; });
}
