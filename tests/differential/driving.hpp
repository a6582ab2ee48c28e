// Steps a generator as the current run asks: to its end, or to the suspension at which it is abandoned.
#pragma once

#include <movenext/movenext.hpp>
#include <type_traits>
#include <utility>

#include "relay.hpp"

namespace differential {

enum class Action { Resume, Destroy, Dispose };

/// Also asked once before the generator starts.
Action AtSuspension();
void NoteYield(int value);
void NoteResult(int value);
void NoteEnd(bool resumesAgain);
void NoteEscape();

class Quiet;
class Traced;
int Int(int value);
int Int(long value);
int Int(const Quiet& quiet);

template <class Generator>
void Drive(Generator first) {
  Relay<Generator> generator(first);
  try {
    Action action = AtSuspension();
    for (generator.PassOn(); action == Action::Resume && generator->MoveNext(); action = AtSuspension()) {
      generator.PassOn();
      NoteYield(Int(generator->Current()));
    }
    if (action == Action::Destroy) return;
    if (action == Action::Dispose) generator->Dispose();
  } catch (...) {
    NoteEscape();
  }
  NoteEnd(generator->MoveNext());
}

template <class T>
void Drive(mn::Enumerable<T> recipe) {
  Drive(recipe.GetEnumerator());
}

/// The scheduler of one routine.
struct Stage {
  Stage();
  ~Stage();

  /// Runs frames until the coroutine ends or is abandoned.
  bool GivesResult(const mn::Coroutine<>& coroutine);

  mn::Scheduler scheduler;
};

template <class R>
void Drive(mn::Routine<R> routine) {
  if (AtSuspension() != Action::Resume) return;
  Stage stage;
  const mn::Coroutine<R> coroutine = stage.scheduler.StartCoroutine(std::move(routine));
  if (!stage.GivesResult(coroutine)) return;
  if constexpr (!std::is_void_v<R>) NoteResult(Int(coroutine.Value()));
}

/// Adds a function to the program. `start` makes its generator and drives it.
bool Register(void (*start)(const Traced& lent), int slot);

}  // namespace differential
