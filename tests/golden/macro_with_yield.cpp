#include <movenext/movenext.hpp>

#define GIVE(value) co_yield (value)
MN_GENERATOR mn::Enumerator<int> Given() {
  GIVE(1);
}
