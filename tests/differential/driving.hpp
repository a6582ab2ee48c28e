// Steps a generator as the current run asks: to its end, or to the suspension at which it is abandoned.
//
// Every driver asks AtSuspension what to do next. A mode that clones belongs there: one more Action, which
// each driver answers by replacing its generator with a copy, and one more kind of run in runs.cpp.
#pragma once

#include <movenext/movenext.hpp>

namespace differential {

enum class Action { Resume, Destroy, Dispose };

/// Also asked once before the generator starts.
Action AtSuspension();
void NoteYield(int value);
void NoteEnd(bool resumesAgain);
void NoteEscape();

class Quiet;
class Traced;
int Int(int value);
int Int(long value);
int Int(const Quiet& quiet);

template <class Generator>
void Drive(Generator generator) {
  try {
    Action action = AtSuspension();
    for (; action == Action::Resume && generator.MoveNext(); action = AtSuspension()) {
      NoteYield(Int(generator.Current()));
    }
    if (action == Action::Destroy) return;
    if (action == Action::Dispose) generator.Dispose();
  } catch (...) {
    NoteEscape();
  }
  NoteEnd(generator.MoveNext());
}

template <class T>
void Drive(mn::Enumerable<T> recipe) {
  Drive(recipe.GetEnumerator());
}

void Drive(mn::Routine<> routine);
void Drive(mn::Routine<int> routine);
void Drive(mn::Routine<Quiet> routine);

/// Adds a function to the program. `start` makes its generator and drives it.
bool Register(void (*start)(const Traced& lent), int slot);

}  // namespace differential
