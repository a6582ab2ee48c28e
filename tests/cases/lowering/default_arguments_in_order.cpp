// Default arguments run from left to right, though only the last has a temporary that must be kept.
#include <cstdio>
#include <movenext/movenext.hpp>
#include <string>

int Log(const char* what, int value) {
  std::printf("%s %d\n", what, value);
  return value;
}

struct Noisy {
  explicit Noisy(int initial) : value(Log("make", initial)) {}
  ~Noisy() { Log("drop", value); }
  int value;
};

int counter = 0;
int& Counter() { return counter += Log("counter", 1); }
std::string Name() { return std::string(std::size_t(Log("name", 2)), 'x'); }

int Use(int number = Log("number", 3), int& count = Counter(), const std::string& name = Name(),
        const Noisy& noisy = Noisy(4)) {
  return number + count++ + int(name.size()) + noisy.value;
}

int Watched(int number, const Noisy& noisy = Noisy(8)) { return number + noisy.value; }

MN_GENERATOR mn::Enumerator<int> Plain() { co_yield Use(); }

template <class T>
MN_GENERATOR mn::Enumerator<int> InTemplate(T number) {
  co_yield Use(number);
}

int Logged(int number, int more = Log("default", 1)) { return number + more; }
int Both(int first, int second) { return first + second; }

template <class T>
MN_GENERATOR mn::Enumerator<int> BeforeLaterArguments(T number) {
  Log("both", Both(Logged(((co_yield 1), number)), Log("later", number)));
  Log("both", Both(Watched(((co_yield 2), number)), Log("later", number)));
}

template <int kNumber>
MN_GENERATOR mn::Enumerator<int> AfterSuspension() {
  Log("after", Watched(((co_yield kNumber), Log("argument", 7))));
}

int main() {
  for (const int each : Plain()) Log("yield", each);
  for (const int each : InTemplate(5)) Log("yield", each);
  for (const int each : AfterSuspension<6>()) Log("yield", each);
  for (const int each : BeforeLaterArguments(9)) Log("yield", each);
  Log("count", counter);
}
