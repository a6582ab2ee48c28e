// The variable of a condition is saved for as long as the loop or the switch may read it.
// lowered only: native coroutines cannot be saved
#include <movenext/movenext.hpp>
#include <movenext/save.hpp>
#include <cstdio>

int Next(int at) { return at < 30 ? 10 : 0; }

MN_GENERATOR MN_SAVEABLE mn::Enumerator<int> Steps() {
  for (int at = 0; int step = Next(at); at += step) co_yield at;
  int at = 1;
  for (; int step = Next(at); at += step) { co_yield at; continue; }
  at = 2;
  for (const int stride = 10; int step = Next(at) ? stride : 0; at += step)
    for (int twice = 0; twice < 2; twice++) co_yield at + twice;
  at = 4;
  while (int step = Next(at)) {
    co_yield at;
    at += step;
  }
  switch (int step = Next(0)) {
    case 10: co_yield 50; [[fallthrough]];
    default: co_yield 50 + step;
  }
}

MN_GENERATOR MN_SAVEABLE mn::Enumerator<int> Jumps() {
  int at = 0;
  if (int step = Next(at)) {
  again:
    at += step;
    co_yield at;
    if (at < 30) goto again;
  }
}

void Play(mn::Enumerator<int> steps) {
  for (int count = 0; count < 30 && steps.MoveNext(); count++) {
    mn::Enumerator<int> loaded;
    mn::Load(loaded, mn::Save(steps, {}), {});
    steps = std::move(loaded);
    std::printf(" %d", steps.Current());
  }
  std::puts("");
}

int main() {
  Play(Steps());
  Play(Jumps());
}
