#include <movenext/movenext.hpp>

mn::Routine<bool> Agrees();
void Go();
MN_GENERATOR mn::Routine<> Offer() {
  if (co_await Agrees()) Go();
}
