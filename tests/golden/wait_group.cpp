#include <movenext/movenext.hpp>

mn::Routine<> Walk();
MN_GENERATOR mn::Routine<> Race(mn::Signal& stop) {
  co_await mn::WhenAny(Walk(), stop);
}
