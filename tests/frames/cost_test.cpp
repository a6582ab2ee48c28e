// What snapshots promise about memory.
#include <doctest/doctest.h>

#include <array>
#include <cstdlib>
#include <movenext/movenext.hpp>
#include <new>
#include <vector>

namespace {

long allocations = 0;
long releases = 0;
std::size_t bytesAllocated = 0;

void* Allocate(std::size_t size, std::size_t alignment) {
  ++allocations;
  bytesAllocated += size;
  void* memory = std::aligned_alloc(alignment, ((size / alignment) + 1) * alignment);
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}

void Release(void* memory) {
  if (memory != nullptr) ++releases;
  std::free(memory);
}

MN_GENERATOR mn::Routine<int> Step(int& count) {
  co_yield mn::WaitForFrames(2);
  co_return ++count;
}

MN_GENERATOR mn::Routine<> Walk() {
  int count = 0;
  const mn::Finally guard{[&] { count = 0; }};
  for (;;) {
    co_await mn::WhenAll(Step(count), mn::WaitUntil([&] { return count % 2 == 1; }));
    co_await mn::StartCoroutine(Step(count), mn::Lock("step"));
  }
}

/// Has a row in each of the scheduler's tables.
MN_GENERATOR mn::Routine<> Busy(mn::Signal& signal, int seconds) {
  co_await mn::WhenAll(signal, mn::WaitForSeconds(seconds), mn::WaitUntil([] { return false; }),
                       mn::WaitForFrames(9), mn::WaitForFixedUpdate(), nullptr);
}

struct Enemy : mn::Behaviour {
  explicit Enemy(int seconds) {
    StartCoroutine(Busy(signal, seconds), mn::Lock("busy"));
    StartCoroutine(Busy(signal, seconds)).Pause();
  }
  mn::Signal signal;
};

std::size_t BytesOfSnapshot(mn::Scheduler& scheduler, std::vector<mn::Snapshot>& kept) {
  kept.emplace_back();
  const std::size_t before = bytesAllocated;
  scheduler.TakeSnapshot(kept.back());
  return bytesAllocated - before;
}

/// Too large for the pool, so that each frame is an allocation.
MN_GENERATOR mn::Routine<int> Huge() {
  std::array<char, 100000> bytes{};
  co_yield nullptr;
  co_return bytes[0];
}

}  // namespace

void* operator new(std::size_t size) { return Allocate(size, alignof(std::max_align_t)); }
void* operator new(std::size_t size, std::align_val_t alignment) {
  return Allocate(size, static_cast<std::size_t>(alignment));
}
void operator delete(void* memory) noexcept { Release(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { Release(memory); }
void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept { Release(memory); }

TEST_CASE("a warm ring of snapshots allocates nothing, even when it is rolled back") {
  mn::Scheduler scheduler;
  mn::Owner owners[3] = {mn::Owner(scheduler), mn::Owner(scheduler), mn::Owner(scheduler)};
  for (mn::Owner& owner : owners) owner.StartCoroutine(Walk());
  std::array<mn::Snapshot, 8> ring;
  const auto play = [&](int frames) {
    for (int frame = 0; frame < frames; frame++) {
      scheduler.TakeSnapshot(ring[frame % ring.size()]);
      scheduler.Tick(0.01);
      if (frame % 16 == 15) scheduler.Restore(ring[(frame - 3) % ring.size()]);
    }
  };
  play(320);
  const long before = allocations;
  play(320);
  CHECK(allocations == before);
}

TEST_CASE("dropping snapshots gives back their memory, and the frames that they kept") {
  mn::Scheduler scheduler;
  const auto play = [&] {
    for (int i = 0; i < 10; i++) scheduler.StartCoroutine(Huge());
    const mn::Snapshot snapshot = scheduler.TakeSnapshot();
    const long before = releases;
    scheduler.Tick(0.01);
    return releases - before;
  };
  play();
  const long held = allocations - releases;
  CHECK(play() == 0);
  CHECK(allocations - releases == held);
}

TEST_CASE("a snapshot's size follows what is live, not what has been or what other snapshots keep") {
  mn::Scene scene;
  std::vector<Enemy*> enemies;
  const auto spawn = [&](int count) {
    for (int i = 0; i < count; i++) enemies.push_back(&scene.Add<Enemy>(100 + i));
  };
  const auto clear = [&] {
    for (Enemy* enemy : std::exchange(enemies, {})) scene.Destroy(*enemy);
  };
  std::vector<mn::Snapshot> kept;
  spawn(20);
  BytesOfSnapshot(scene, kept);
  const std::size_t usual = BytesOfSnapshot(scene, kept);

  SUBCASE("after a crowd has gone") { spawn(5000); }
  SUBCASE("while earlier snapshots are kept") {
    for (int round = 0; round < 200; round++) {
      clear();
      spawn(20);
      kept.push_back(scene.TakeSnapshot());
    }
  }
  scene.Tick(0.001);
  clear();
  spawn(20);
  // The first may still grow what the scheduler keeps for all snapshots.
  BytesOfSnapshot(scene, kept);
  CHECK(BytesOfSnapshot(scene, kept) < 2 * usual);
}
