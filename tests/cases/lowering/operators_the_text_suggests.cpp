// Operators and calls whose operands depend on a template argument, where the text shows enough to tell which is meant.
#include <cstdio>
#include <movenext/movenext.hpp>

int Log(const char* what, int value) {
  std::printf("%s %d\n", what, value);
  return value;
}

struct Check {
  explicit Check(int initial) : value(Log("check", initial)) {}
  ~Check() { Log("drop", value); }
  explicit operator bool() const { return Log("test", value) != 0; }
  const Check& Self() const { return *this; }
  int value;
};
int operator&&(const Check& left, int right) { return Log("and", left.value + right); }
int operator||(const Check& left, const Check& right) { return Log("or", left.value + right.value); }
Check MakeCheck(int value) { return Check(value); }

struct Metres {
  explicit Metres(int initial) : value(initial) {}
  operator int() const { return Log("convert", value); }
  int value;
};
int Sum(int first, int second, int third) { return first + second + third; }

MN_GENERATOR mn::Routine<int> Ask(int answer) {
  co_yield nullptr;
  co_return Log("answer", answer);
}
int Defaulted(int value, int more = Log("default", 2), const Check& check = Check(3)) {
  return value + more + check.value;
}
long Widened(int value) { return value; }

template <class T>
MN_GENERATOR mn::Routine<> Operators(T zero, T one) {
  Log("overloaded", Check(zero) && co_await Ask(one));
  Log("overloaded", MakeCheck(one) || MakeCheck(co_await Ask(one)).Self());
  Log("built in", Check(one) || co_await Ask(one));
  Log("built in", Check(zero) && Check(co_await Ask(one)));
  Log("converted", Metres(5) - co_await Ask(one));
  Log("converted", Metres(one) - co_await Ask(one));
  Log("widened", int(Metres(6) * Widened(co_await Ask(one))));
  Log("defaults", Defaulted(one) + co_await Ask(Defaulted(co_await Ask(one), zero)));
  Log("unknown", Check(zero) && T(co_await Ask(one)));
  Log("arguments", Sum(Metres(co_await Ask(1)), one, Metres(co_await Ask(2))) + Log("last", one));
}

int main() {
  mn::Scheduler scheduler;
  scheduler.StartCoroutine(Operators(0, 1));
  for (int frame = 0; frame < 20; frame++) scheduler.Tick(1.0);
}
