// Overloaded comma, && and ||. They log, evaluate both operands, and keep the order of the built-in ones.
#pragma once

#include "support.hpp"

namespace differential {

/// Its comma gives a new object.
class Chain {
 public:
  explicit Chain(int initial);
  /// What `chain, value` turns into if it is pasted into an initialiser without its parentheses.
  Chain(const Chain& chain, int value);

  int Get() const;

 private:
  Quiet total_;
};

Chain operator,(const Chain& chain, int value);

/// Its comma gives the object itself, which must last until the list ends.
struct Filler {
  explicit Filler(int first);
  Filler& operator,(int value);

  Traced total;
};

struct Flag {
  int value;
};

Flag operator&&(Flag left, Flag right);
Flag operator||(const Flag& left, int right);
int operator&&(const Traced& left, int right);
int operator||(const Traced& left, const Traced& right);

}  // namespace differential
