// lowered only: Clang's coroutines leak the memory of a `new` that is stopped in its initialiser
#include <movenext/movenext.hpp>

#include <cstdio>
#include <cstdlib>
#include <memory>

struct Orc {
  explicit Orc(int given) : health(given) {
    if (given < 0) throw given;
  }
  int health;
  char padding[4001 * sizeof(int)];
};

void* watched = nullptr;
void* operator new(std::size_t size) {
  void* const memory = std::malloc(size);
  if (size == sizeof(Orc)) std::puts("allocate"), watched = memory;
  return memory;
}
void operator delete(void* memory) noexcept {
  if (memory == watched) std::puts("free"), watched = nullptr;
  std::free(memory);
}
void operator delete(void* memory, std::size_t) noexcept { operator delete(memory); }

MN_GENERATOR mn::Routine<int> Ask(int value) {
  std::puts("ask");
  co_yield nullptr;
  co_return value;
}

template <class T>
MN_GENERATOR mn::Routine<> Spawn(bool twice) {
  const std::unique_ptr<T> first(new T(co_await Ask(3)));
  std::printf("%d\n", first->health);
  delete (twice ? ::new auto(co_await Ask(4)) : nullptr);
}

MN_GENERATOR mn::Routine<> Fails() {
  try {
    delete new Orc(co_await Ask(-1));
  } catch (int) {
    std::puts("caught");
  }
  delete new Orc(co_await Ask(1));
}

int main() {
  mn::Scheduler scheduler;
  scheduler.StartCoroutine(Spawn<Orc>(true));
  while (scheduler.Count() != 0) scheduler.Tick(0.1);
  const auto stopped = scheduler.StartCoroutine(Fails());
  scheduler.Tick(0.1);
  stopped.Stop();
}
