// A frame is built where it stays, so starting one needs no room for it on the native stack.
// lowered only: on its own coroutines Clang overflows this stack
#include <movenext/movenext.hpp>
#include <pthread.h>
#include <array>
#include <cstdio>
#include <string>

constexpr int kSize = 4 << 20;

#define FILL(n) for (int i = 0; i < kSize; i += 4096) cells[i] = char(n)

MN_GENERATOR mn::Enumerator<int> Pooled(int n) { char cells[kSize]; FILL(n); co_yield 0; co_yield cells[4096]; }
MN_GENERATOR mn::Enumerable<int> Recipe(std::string text) {
  std::array<char, kSize> cells{};
  FILL(text.size());
  co_yield 0;
  co_yield cells[4096];
}
MN_GENERATOR mn::Machine<int> Inline(int n) { char cells[kSize] = {}; FILL(n); co_yield 0; co_yield cells[4096]; }
MN_GENERATOR mn::Routine<int> Scripted() { char cells[kSize]; FILL(4); co_yield nullptr; co_return cells[4096]; }

template <class Range>
int Sum(Range&& range) {
  int sum = 0;
  for (int value : range) sum += value;
  return sum;
}

void* Work(void*) {
  auto* machine = new auto(Inline(3));
  mn::Scheduler scheduler;
  const auto scripted = scheduler.StartCoroutine(Scripted());
  scheduler.Tick(0.1);
  std::printf("%d %d %d %d\n", Sum(Pooled(1)), Sum(Recipe("ab")), Sum(*machine), scripted.Value());
  delete machine;
  return nullptr;
}

int main() {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, 256 << 10);
  pthread_t thread;
  pthread_create(&thread, &attributes, Work, nullptr);
  pthread_join(thread, nullptr);
}
