#include <movenext/movenext.hpp>

mn::Routine<int> Ask();
int Roll();
MN_GENERATOR mn::Routine<int> Sum() {
  co_return Roll() + co_await Ask();
}
