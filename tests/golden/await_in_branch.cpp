#include <movenext/movenext.hpp>

mn::Routine<int> Ask();
MN_GENERATOR mn::Routine<int> Choose(bool asks) {
  co_return asks ? co_await Ask() : 0;
}
