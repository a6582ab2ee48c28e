#include <movenext/movenext.hpp>

MN_GENERATOR mn::Routine<int> Join(mn::Coroutine<int> other) {
  co_return co_await other;
}
