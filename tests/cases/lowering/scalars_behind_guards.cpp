// A resume passes a guard, but never runs on from it. No compiler may warn that it reads a scalar there unset.
#include <cstdio>
#include <movenext/movenext.hpp>
#include <string>

constexpr bool kTraces = false;

int Next() {
  static int count = 0;
  return ++count;
}

void Show(int number) { std::printf("%d\n", number); }

MN_GENERATOR mn::Enumerator<int> InDeadBranch() {
  const int first = Next();
  int second;
  second = Next();
  if (kTraces) {
    const std::string text = "traced";
    Show(first + second);
    co_yield 1;
  }
}

MN_GENERATOR mn::Enumerator<int> AfterHandler() {
  while (const int number = Next() % 4) {
    try {
      if (number == 3) std::stoi("none");
      continue;
    } catch (const std::exception&) {
      Show(0);
    }
    const std::string text = "caught";
    Show(number);
    co_yield static_cast<int>(text.size());
  }
}

MN_GENERATOR mn::Enumerator<int> OfOneName() {
  for (int round = 0; round < 2; round++) {
    int number = Next();
    [[maybe_unused]] int spare = Next();
    const std::string text = "text";
    spare = 0;
    Show([number] { return number * 10; }());
    co_yield round;
  }
  const char* number = "seven";
  try {
    std::puts(number);
    co_yield 7;
  } catch (...) {
  }
}

int main() {
  for (const int each : InDeadBranch()) Show(each);
  for (const int each : AfterHandler()) Show(each);
  for (const int each : OfOneName()) Show(each);
}
