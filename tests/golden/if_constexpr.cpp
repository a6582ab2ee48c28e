#include <movenext/movenext.hpp>

template <bool kLoud>
MN_GENERATOR mn::Enumerator<int> Volume() {
  if constexpr (kLoud) {
    co_yield 11;
  } else {
    co_yield 1;
  }
}
