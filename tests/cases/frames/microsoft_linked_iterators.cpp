// Under _ITERATOR_DEBUG_LEVEL=2 an iterator is on its container's list, so no copy or move may take it.
// lowered only: native coroutines cannot be copied
#include <movenext/movenext.hpp>
#include <cstdio>
#include <optional>
#include <vector>
#define LEVEL 2
#include "microsoft_iterators.hpp"

using Iterator = std::_Vector_iterator<std::_Val<std::vector<int>>>;
std::vector<int> numbers{1, 2};
struct Reader { Iterator at; };
struct Range {
  Iterator begin() const { return std::_At(numbers, 0); }
  Iterator end() const { return std::_At(numbers, 2); }
};

MN_GENERATOR mn::Machine<int> InClass() {
  Reader reader{std::_At(numbers, 0)};
  co_yield 1;
}
MN_GENERATOR mn::Machine<int> InOptional() {
  std::optional<Iterator> at = std::_At(numbers, 0);
  co_yield 1;
}
MN_GENERATOR mn::Machine<int> Plain() {
  Iterator at = std::_At(numbers, 0);
  co_yield 1;
  co_yield *at;
}
MN_GENERATOR mn::Machine<int> Loops() {
  for (int number : Range()) co_yield number;
}
MN_GENERATOR mn::Routine<> Waits() {
  Reader reader{std::_At(numbers, 0)};
  co_yield nullptr;
  std::printf("%d\n", *reader.at);
}

template <class Action> const char* Outcome(Action action) {
  try {
    action();
  } catch (const mn::NotCopyable&) {
    return "refused";
  }
  return "done";
}

template <class Machine> void Try(const char* name, Machine machine) {
  machine.MoveNext();
  const char* const copy = Outcome([&] { Machine other = machine; });
  std::printf("%s: copy %s, move %s\n", name, copy, Outcome([&] { Machine other = std::move(machine); }));
}

int main() {
  Try("iterator", Plain());
  Try("loop", Loops());
  Try("in a class", InClass());
  Try("in an optional", InOptional());
  mn::Scheduler scheduler;
  scheduler.StartCoroutine(Waits());
  std::printf("snapshot %s\n", Outcome([&] { mn::Snapshot snapshot = scheduler.TakeSnapshot(); }));
  scheduler.Tick(0.1);
}
