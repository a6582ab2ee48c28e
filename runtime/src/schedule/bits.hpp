#pragma once

#include <cstdint>

namespace mn::detail {

// `bits` is not 0.

inline unsigned HighestBit(std::uint64_t bits) {
#if defined(__GNUC__) || defined(__clang__)
  return 63U - static_cast<unsigned>(__builtin_clzll(bits));
#else
  unsigned highest = 0;
  for (unsigned step = 32; step != 0; step /= 2) highest += (bits >> (highest + step)) != 0 ? step : 0;
  return highest;
#endif
}

inline unsigned LowestBit(std::uint64_t bits) {
#if defined(__GNUC__) || defined(__clang__)
  return static_cast<unsigned>(__builtin_ctzll(bits));
#else
  return HighestBit(bits & (~bits + 1));
#endif
}

}  // namespace mn::detail
