// A local that is read again only by way of a loop, a jump, a pointer, a closure or a handler is still saved.
// lowered only: native coroutines cannot be saved
#include <movenext/movenext.hpp>
#include <movenext/save.hpp>
#include <cstdio>
#include <string>

struct Walker {
  MN_GENERATOR MN_SAVEABLE static mn::Enumerator<int> Steps(int rounds) {
    int byLoop = 10;
    while (rounds-- > 0) {
      const int copy = ++byLoop;
      co_yield copy;
    }
    int byJump = 20;
  again:
    if (++byJump < 23) {
      std::printf("(%d) ", byJump);
      co_yield 0;
      goto again;
    }
    int byPointer = 30, byClosure = 40, byHandler = 50, byCondition = 60, unset;
    const int* pointer = &byPointer;
    auto read = [&] { return byClosure++; };
    co_yield 0;
    unset = read();
    co_yield *pointer + unset;
    try {
      co_yield 0;
      throw 1;
    } catch (int) {
      std::printf("(%d) ", ++byHandler);
    }
    do co_yield 0; while (++byCondition < 62);
    switch (std::string word = "seventy"; int letters = static_cast<int>(word.size())) {
      default: co_yield 0; co_yield letters + word[0];
    }
  }
};

int main() {
  for (mn::Enumerator<int> steps = Walker::Steps(2); steps.MoveNext();) {
    mn::Enumerator<int> loaded;
    mn::Load(loaded, mn::Save(steps, {}), {});
    steps = std::move(loaded);
    std::printf("%d ", steps.Current());
  }
  std::puts("");
}
