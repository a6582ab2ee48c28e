#include <movenext/movenext.hpp>

MN_GENERATOR mn::Routine<> Fade(double seconds) { co_yield mn::WaitForSeconds(seconds); }

MN_GENERATOR mn::Routine<> Both(double seconds) {
  co_yield mn::WhenAll(Fade(seconds), Fade(2), mn::WaitForFrames(3));
}
