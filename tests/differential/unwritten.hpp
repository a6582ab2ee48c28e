// Effects that an expression's text does not show: conversions, default arguments and default member
// initialisers.
#pragma once

#include "run_state.hpp"
#include "support.hpp"

namespace differential {

/// Has an effect although it is constexpr. The count is logged at each suspension.
constexpr int Tally(int* counter) { return ++*counter % 100; }
inline constexpr int* kTally = &run.tally;

struct ToInt {
  explicit ToInt(int initial) : value(initial) {}
  operator int() const;

  int value;
};

struct FromInt {
  FromInt(int initial);

  Traced part;
};

/// Trivial to copy and destroy, so that only the time of the conversion shows.
struct Stamped {
  constexpr Stamped(int initial) : value(initial + Tally(kTally)) {}

  int value;
};

int Accept(const FromInt& first, int second = 0);
int AcceptLast(int first, const FromInt& second);
int Stamp(Stamped first, int second = 0);
mn::Routine<int> PeekConverted(const FromInt& converted);

int Defaulted(int value, const Traced& extra = Traced(7));
int DefaultLogs(int value, int extra = Log(8));
int DefaultCounts(int value, int extra = Tally(kTally));
mn::Routine<int> PeekDefault(const Traced& traced = Traced(9));

struct Ticket {
  int number = Tally(kTally);
};

struct Order {
  int price;
  int logged = Log(price);
  Ticket ticket{};
};

struct Crate {
  int label;
  Traced part{label + 1};
};

struct Booking {
  Ticket ticket;
  int seats;
};

struct Basket {
  Order order;
  int count;
};

/// A wait whose question logs, and so may throw while the coroutine is suspended.
struct Polled {
  bool KeepWaiting();

  int left;
  int logged = Log(left);
};

}  // namespace differential
