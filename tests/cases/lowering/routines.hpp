// Makes the order of an expression's parts, and of its suspensions, visible on standard output.
#pragma once
#include <movenext/movenext.hpp>
#include <cstdio>
#include <utility>

inline int Say(int value) {
  std::printf("say %d\n", value);
  return value;
}

template <class T>
MN_GENERATOR mn::Routine<T> After(T value) {
  std::puts("suspend");
  co_yield nullptr;
  co_return value;
}

inline void Run(mn::Routine<> routine) {
  mn::Scheduler scheduler;
  scheduler.StartCoroutine(std::move(routine));
  while (scheduler.Count() > 0) scheduler.Tick(0.1);
  std::printf("%d frames\n", static_cast<int>(scheduler.Time().frameCount));
}
