#include <movenext/movenext.hpp>

MN_GENERATOR mn::Routine<> Listen(mn::Signal& signal) {
  co_await signal;
}
