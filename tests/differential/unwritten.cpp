#include "unwritten.hpp"

namespace differential {

ToInt::operator int() const { return Log(value); }
FromInt::FromInt(int initial) : part(initial) {}

int Accept(const FromInt& first, int second) { return first.part.Plus(second); }
int AcceptLast(int first, const FromInt& second) { return second.part.Plus(first); }
int Stamp(Stamped first, int second) { return Sum(first.value, second); }
mn::Routine<int> PeekConverted(const FromInt& converted) { return Peek(converted.part); }

int Defaulted(int value, const Traced& extra) { return extra.Plus(value); }
int DefaultLogs(int value, int extra) { return Sum(value, extra); }
int DefaultCounts(int value, int extra) { return Sum(value, extra); }
mn::Routine<int> PeekDefault(const Traced& traced) { return Peek(traced); }

bool Polled::KeepWaiting() { return Log(left--) > 0; }

}  // namespace differential
