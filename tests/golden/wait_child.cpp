#include <movenext/movenext.hpp>

mn::Routine<> Child();
MN_GENERATOR mn::Routine<> Parent() {
  co_yield Child();
}
