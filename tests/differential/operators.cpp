#include "operators.hpp"

namespace differential {

Chain::Chain(int initial) : total_(initial) {}

Chain::Chain(const Chain& chain, int value) : total_(chain.Get()) { NoteText("not a comma", value); }

int Chain::Get() const { return total_.Get(); }
Chain operator,(const Chain& chain, int value) { return Chain(Log(Sum(chain.Get(), value))); }

Filler::Filler(int first) : total(first) {}

Filler &Filler::operator,(int value) {
  total.value = Log(total.Plus(value));
  return *this;
}

Flag operator&&(Flag left, Flag right) { return {Log(Sum(left.value, right.value))}; }
Flag operator||(const Flag& left, int right) { return {Log(Sum(right, left.value))}; }
int operator&&(const Traced& left, int right) { return Log(left.Plus(right)); }
int operator||(const Traced& left, const Traced& right) { return Use(right, left); }

}  // namespace differential
