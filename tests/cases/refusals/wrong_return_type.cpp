#include <movenext/movenext.hpp>

MN_GENERATOR void Plain() { co_yield 1; }  // error: return mn::Enumerator<T>
MN_GENERATOR int Number() { co_return 1; }  // error: or mn::Routine<R> to wait
