// What the cases need to wait for a value.
#pragma once

#include <movenext/movenext.hpp>
#include <utility>

template <class T>
MN_GENERATOR mn::Routine<T> Later(T value) {
  co_yield nullptr;
  co_return std::move(value);
}

/// A failure leaves as an exception.
inline void RunToEnd(mn::Routine<> routine) {
  mn::Scheduler scheduler;
  const mn::Coroutine<> coroutine = scheduler.StartCoroutine(std::move(routine));
  while (!coroutine.IsDone()) scheduler.Tick(0.25);
  coroutine.Value();
}
