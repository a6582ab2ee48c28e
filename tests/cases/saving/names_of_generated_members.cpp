// A body may use the names that its class and its save table have.
// lowered only: native coroutines cannot be saved
#include <movenext/movenext.hpp>
#include <movenext/save.hpp>
#include <cstdio>

int SaveTable(int number) { return number + 1; }
struct Saved0 { int number; };

MN_GENERATOR MN_SAVEABLE mn::Enumerator<int> Calls(int number, Saved0 more) {
  co_yield number;
  co_yield SaveTable(number + more.number);
}

MN_GENERATOR MN_SAVEABLE mn::Enumerator<int> Declares(int linker, int place) {
  int SaveTable = linker + place;
  co_yield 0;
  co_yield SaveTable;
}

void Play(mn::Enumerator<int> steps) {
  while (steps.MoveNext()) {
    mn::Load(steps, mn::Save(steps, {}), {});
    std::printf("%d\n", steps.Current());
  }
}

int main() {
  Play(Calls(1, {2}));
  Play(Declares(3, 4));
}
