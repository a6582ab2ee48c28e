#include <movenext/movenext.hpp>

mn::Routine<int> Ask();
void Use(int);
MN_GENERATOR mn::Routine<> Parent() {
  Use(co_await Ask());
}
