#include <movenext/movenext.hpp>

mn::Routine<bool> More();
void Go();
MN_GENERATOR mn::Routine<> Repeat() {
  while (co_await More()) Go();
}
