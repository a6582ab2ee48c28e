// A static_assert that is false of the generated class too is still an error.
#include <movenext/movenext.hpp>

MN_GENERATOR mn::Machine<int> One() { co_yield 1; }

static_assert(sizeof(One()) > 1000, "too small");  // error: too small
