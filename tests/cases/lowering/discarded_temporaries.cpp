// A value that is thrown away lasts to the end of its statement, like any other temporary.
#include <cstdio>
#include <movenext/movenext.hpp>

int Log(const char* what, int value) {
  std::printf("%s %d\n", what, value);
  return value;
}

struct Lock {
  explicit Lock(int initial) : value(Log("lock", initial)) {}
  Lock(const Lock&) = delete;
  ~Lock() { Log("unlock", value); }
  int value;
};

struct Published {
  Published() { latest = this; }
  int value = 5;
  static inline const Published* latest = nullptr;
};

MN_GENERATOR mn::Enumerator<int> Yields(bool wanted) {
  co_yield (Lock(1), 10);
  co_yield (static_cast<void>(Lock(2)), 20);
  co_yield ((wanted ? Lock(3) : Lock(4)), Lock(5), 30);
  co_yield (wanted ? void(Lock(6)) : void(), 40);
}

struct Door {
  Lock Hold() const { return Lock(7); }
};

template <class T>
MN_GENERATOR mn::Enumerator<int> InTemplate(T number, Door door) {
  co_yield (Lock(number), 50);
  co_yield (static_cast<void>(door.Hold()), 60);
  co_yield (static_cast<void>(number > 0 ? Lock(number) : door.Hold()), 70);
  // A capture is built in place.
  co_yield [lock = Lock(number)] { return lock.value; }();
}

template <class T>
MN_GENERATOR mn::Enumerator<int> BuildsOne() {
  co_yield T(T(9)).value;
}

MN_GENERATOR mn::Routine<int> Ask(int answer) {
  co_yield nullptr;
  co_return Log("answer", answer);
}

MN_GENERATOR mn::Routine<> Waits() {
  Log("sum", (Lock(11), 1) + co_await Ask(2));
  Log("published", (Published(), co_await Ask(3), Published::latest->value));
}

int main() {
  for (const bool wanted : {true, false}) {
    for (const int each : Yields(wanted)) Log("yield", each);
  }
  for (const int each : InTemplate(8, Door())) Log("yield", each);
  for (const int each : BuildsOne<Lock>()) Log("yield", each);
  mn::Scheduler scheduler;
  scheduler.StartCoroutine(Waits());
  while (scheduler.Count() != 0) scheduler.Tick(1.0);
}
