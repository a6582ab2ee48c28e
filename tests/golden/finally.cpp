#include <movenext/movenext.hpp>

void Close();
MN_GENERATOR mn::Enumerator<int> Open() {
  mn::Finally closer{[] { Close(); }};
  co_yield 1;
}
