#pragma once

#include <cstdint>

#include "table.hpp"

namespace mn {
class Signal;
}

namespace mn::detail {

/// Ties a Signal or an Event to its channel in one scheduler.
struct Subscription {
  Core* core;
  Index channel;
  Subscription* next;
  bool isHome = false;  // The event is an owner's, and this scheduler keeps it.
};

/// Signals are the game's objects, so a restore neither makes nor destroys them. A serial tells whether a row
/// is still the same one's.
struct Channel {
  std::uint64_t serial = 0;  // 0 once its signal is gone.
  const Signal* signal = nullptr;
  Index listeners = kNone;  // A ring.

  // For an event: see EventLog.
  Index readings = kNone;  // A ring.
  Index blank = kNone;     // The entry that the next value goes in.
  Index idle = kNone;      // A stack of readings.

  bool IsInUse() const { return listeners != kNone || readings != kNone; }
};

using Channels = Table<Channel, 64>;

}  // namespace mn::detail
