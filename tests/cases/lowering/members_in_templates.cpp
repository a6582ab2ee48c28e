// Names that may or may not need `this`, which only an instantiation can say.
#include <array>
#include <type_traits>
#include <vector>
#include "routines.hpp"
#include "trace.hpp"

struct Walker {
  int Tick() { return 1; }
  MN_GENERATOR mn::Routine<> Act(int steps) { Say(co_await After(steps)); }
};
struct Talker {
  int Tick() { return 2; }
};

template <class... Parts>
struct Actor : Parts... {
  MN_GENERATOR mn::Enumerator<int> Ticks() {
    co_yield (Parts::Tick() + ...);
    ((co_yield Parts::Tick()), ...);
  }
};

template <class T>
struct Base {
  static constexpr int kCount = 2;
  static int Make() { return 3; }
};

template <class T>
struct Derived : Base<T> {
  static int Pick(T /*one*/) { return 4; }
  int Pick(T /*one*/, T /*other*/) { return 5; }

  MN_GENERATOR mn::Enumerator<int> Statics(T value) {
    const int count = Base<T>::kCount;
    const auto captureless = [](T each) { return Base<T>::Make() + Pick(each); };
    co_yield captureless(value) + Pick(value, value);
    co_yield static_cast<int>(std::array<int, count>().size());
  }
};

template <class T>
MN_GENERATOR mn::Routine<> ThroughPointers(T* object, mn::Routine<> (T::*act)(int), int (T::*tick)()) {
  co_await (object->*act)((object->*tick)());
  co_await ((*object).*act)(co_await After(6));
}

int Half(int value) { return value / 2; }
int Half(double /*value*/) { return 0; }
int Apply(int (*function)(int), int value) { return function(value); }

template <class T>
MN_GENERATOR mn::Routine<> Overloaded(T value) {
  Say(Apply(&Half, co_await After(value)));
}

template <class T>
MN_GENERATOR std::enable_if_t<std::is_integral_v<T>, mn::Enumerator<int>> Chosen(T value) {
  co_yield value;
}
template <class T>
MN_GENERATOR typename std::enable_if<!std::is_integral_v<T>, mn::Enumerator<int>>::type Chosen(T bits) {
  co_yield bits[0];
}

template <class T>
MN_GENERATOR mn::Machine<int> Special(T value) {
  if constexpr (constexpr auto size = sizeof(T)) {
    auto copy = value;
    co_yield static_cast<int>(size);
    co_yield copy;
  }
}
template <>
MN_GENERATOR mn::Machine<int> Special<char>(char /*value*/) {
  co_yield 7;
}

int main() {
  Actor<Walker, Talker> actor;
  Drain(actor.Ticks());
  Derived<int> derived;
  Drain(derived.Statics(0));
  Walker walker;
  Run(ThroughPointers(&walker, &Walker::Act, &Walker::Tick));
  Run(Overloaded(16));
  Drain(Chosen(9));
  Drain(Chosen(std::vector<bool>{true}));
  Drain(Special(10));
  Drain(Special('a'));
}
