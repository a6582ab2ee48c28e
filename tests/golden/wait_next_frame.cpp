#include <movenext/movenext.hpp>

MN_GENERATOR mn::Routine<> Spin() {
  for (;;) co_yield nullptr;
}
