// Where events have been destroyed while coroutines were reading them. A loop that comes back to such an
// event has only a dangling reference, so what is at its address must be known without looking there.
#pragma once

#include "movenext/detail/waits/counted.hpp"

namespace mn::detail {

enum class Ground : unsigned char {
  Unmarked,
  Empty,   // An event was destroyed here, and none has been made here since.
  OfHome,  // The event of an owner that was destroyed, which may serve another by now.
};

/// It marks the address for as long as it is kept. Any thread may use these.
CountedRef DigGrave(const void* address, Ground ground);
Ground GroundAt(const void* address);
/// Null for a null `grave`.
const void* AddressOfGrave(const CountedRef& grave);
/// For each signal or event that is made or destroyed.
void SetGround(const void* address, Ground ground);

}  // namespace mn::detail
