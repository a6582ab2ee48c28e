// std: c++20
// Captures are made in the order written, and their temporaries last to the end of the full-expression.
#include <string>
#include "routines.hpp"
#include "trace.hpp"

MN_GENERATOR mn::Routine<int> Change(int& value, std::string& text) {
  co_yield nullptr;
  text += "!";
  co_return ++value;
}

template <class T>
MN_GENERATOR mn::Routine<> Copies(T value) {
  std::string text = "before";
  const auto show = [value, text, changed = co_await Change(value, text)] {
    std::printf("%d %s %d\n", value, text.c_str(), changed);
  };
  co_yield nullptr;
  show();
}

template <class Function>
Function Called(Function function) {
  std::puts(function());
  return function;
}

struct Counter {
  int count = 0;
  int Kind() { return 1; }
  int Kind() const { return 2; }

  MN_GENERATOR mn::Enumerator<int> Ordered() {
    const auto both = [*this, old = count++] { return count * 10 + old; };
    const auto named = Called([name = Trace("temporary").name] { return name; });
    co_yield 0;
    co_yield both() + *named();
  }
  MN_GENERATOR mn::Enumerator<int> Constant() const {
    auto kind = [*this]() mutable { return Kind(); };
    co_yield 0;
    co_yield kind();
  }
};

MN_GENERATOR mn::Routine<> Show(const int& value) {
  co_yield nullptr;
  Say(value);
}

// The closures must stay, since their bodies lend what they hold.
MN_GENERATOR mn::Routine<> Lends(int value) {
  co_await [value] { return Show(value); }();
  const auto start = [value] { mn::StartCoroutine(Show(value)); };
  start();
  co_yield mn::WaitForFrames(3);
}

int main() {
  Run(Lends(2));
  Run(Copies(1));
  Counter counter;
  Drain(counter.Ordered());
  Drain(counter.Constant());
}
