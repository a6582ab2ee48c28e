// What the scheduler promises not to use: the heap once warm, memory that grows, and the native stack.
// Built at -O0, where no recursion is optimised away.
#include <doctest/doctest.h>

#include <cstdlib>
#include <movenext/movenext.hpp>
#include <new>
#include <thread>
#include <vector>

namespace {

thread_local long allocations = 0;

void* Allocate(std::size_t size, std::size_t alignment) {
  ++allocations;
  void* memory = std::aligned_alloc(alignment, ((size / alignment) + 1) * alignment);
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}

template <class Action>
long AllocationsIn(Action action) {
  const long before = allocations;
  action();
  return allocations - before;
}

MN_GENERATOR mn::Routine<int> Count(int frames) {
  co_yield mn::WaitForFrames(frames);
  co_return frames;
}

struct NextFrame {
  std::int64_t frame;
  bool IsDone() const { return mn::Time().frameCount > frame; }
};

MN_GENERATOR mn::Routine<> Hit(mn::Event<int>& hit) {
  co_yield mn::WaitForSeconds(0.02);
  hit.Fire(1);
}

MN_GENERATOR mn::Routine<> Everything(mn::Signal* signal, int seed) {
  co_yield nullptr;
  co_yield mn::WaitForSeconds(0.01 * seed);
  co_yield mn::WaitForSecondsRealtime(0.05);
  co_yield mn::WaitForFixedUpdate();
  co_yield mn::WaitForEndOfFrame();
  co_yield NextFrame{mn::Time().frameCount};
  co_yield *signal;
  co_await Count(2);
  co_await mn::StartCoroutine(Count(2), mn::Lock("an id too long for a small string"));
  co_await mn::WhenAll(Count(1), mn::WhenAny(Count(2), Count(9)));
  co_await mn::WithTimeout(Count(99), 0.1);

  mn::Scheduler& scheduler = mn::CurrentScheduler();
  const mn::OwnerId id = scheduler.CreateOwner();
  scheduler[id].SetName("a name too long for a small string");
  scheduler[id].SetTimeScale(2);
  scheduler[id].StartCoroutine(Hit(scheduler[id].GetEvent<int>()));
  scheduler[id].PauseFor(0.01);
  co_await mn::Race(scheduler[id].GetEvent<int>(), Count(99));
  const mn::ScopedPause pause{scheduler[id]};
  co_await mn::CancelIf(Count(1), [] { return false; });
  co_await mn::Tween(0.02, [](double /*t*/) {});
  scheduler.DestroyOwner(id);
}

MN_GENERATOR mn::Routine<> Sleep(double seconds) { co_yield mn::WaitForSeconds(seconds); }
MN_GENERATOR mn::Routine<> Join(mn::Coroutine<> other) { co_yield other; }

struct Level {
  int* unwound;
  ~Level() { ++*unwound; }
};

MN_GENERATOR mn::Routine<> Dive(int depth, bool inGroups, int* unwound) {
  const Level level{unwound};
  if (depth == 1) {
    co_yield nullptr;
  } else if (inGroups) {
    co_await mn::WhenAll(Dive(depth - 1, true, unwound), nullptr);
  } else {
    co_await Dive(depth - 1, false, unwound);
  }
}

}  // namespace

void* operator new(std::size_t size) { return Allocate(size, alignof(std::max_align_t)); }
void* operator new(std::size_t size, std::align_val_t alignment) {
  return Allocate(size, static_cast<std::size_t>(alignment));
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }
void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept { std::free(memory); }

TEST_CASE("after warm-up, starting, waiting, pausing and ending allocate nothing") {
  mn::Scheduler scheduler;
  mn::Signal signal;
  const auto round = [&] {
    mn::Owner owner{scheduler};
    for (int i = 0; i < 100; ++i) owner.StartCoroutine(Everything(&signal, i));
    while (scheduler.Count() != 0) {
      scheduler.Tick(0.02);
      signal.Fire();
      owner.Pause();
      owner.Resume();
    }
  };
  CHECK(AllocationsIn(round) > 0);
  for (int i = 0; i < 10; ++i) CHECK(AllocationsIn(round) == 0);
}

TEST_CASE("starting and stopping a million sleepers leaves memory flat") {
  mn::Scheduler scheduler;
  const auto churn = [&](int sleepers) {
    for (int i = 0; i < sleepers; ++i) scheduler.StartCoroutine(Sleep(i)).Stop();
  };
  churn(10);
  CHECK(AllocationsIn([&] { churn(1000000); }) == 0);
}

TEST_CASE("nesting uses no native stack") {
  mn::Scheduler scheduler;
  for (const bool inGroups : {false, true}) {
    const int depth = inGroups ? 100000 : 1000000;
    int unwound = 0;
    const auto finishing = scheduler.StartCoroutine(Dive(depth, inGroups, &unwound));
    scheduler.Tick(0.01);
    CHECK(finishing.Status() == mn::Status::Done);
    scheduler.StartCoroutine(Dive(depth, inGroups, &unwound)).Stop();
    CHECK(unwound == 2 * depth);
  }
}

TEST_CASE("a chain of waiters uses no native stack") {
  mn::Scheduler scheduler;
  mn::Coroutine<> last = scheduler.StartCoroutine(Count(1));
  for (int i = 0; i < 200000; ++i) last = scheduler.StartCoroutine(Join(last));
  scheduler.Tick(0.01);
  CHECK(last.Status() == mn::Status::Done);
}

TEST_CASE("frames that one thread makes and another destroys are reused") {
  std::vector<mn::Routine<>> routines;
  const auto round = [&] {
    for (int i = 0; i < 5000; ++i) routines.push_back(Sleep(1));
  };
  long total = 0;
  for (int i = 0; i < 50; ++i) {
    const long made = AllocationsIn(round);
    if (i > 0) total += made;
    std::thread([&] { routines.clear(); }).join();
  }
  CHECK(total == 0);
}
