// Fails each allocation of a scenario in turn: once, and from then on. It is built with sanitizers, under
// which each pooled block is an allocation too.
#include <doctest/doctest.h>

#include <array>
#include <cerrno>
#include <cstdlib>
#include <movenext/movenext.hpp>
#include <new>
#include <optional>
#include <string>
#include <vector>

namespace {

struct Heap {
  long untilFailure = -1;  // Negative for never.
  bool staysFull = false;
  long failures = 0;
} heap;

void* TryAllocate(std::size_t size, std::size_t alignment) {
  if (heap.untilFailure == 0) {
    ++heap.failures;
    if (!heap.staysFull) heap.untilFailure = -1;
    return nullptr;
  }
  if (heap.untilFailure > 0) --heap.untilFailure;
  return std::aligned_alloc(alignment, ((size / alignment) + 1) * alignment);
}

void* Allocate(std::size_t size, std::size_t alignment) {
  void* memory = TryAllocate(size, alignment);
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}

/// A local that must be destroyed exactly once.
class Tracked {
 public:
  Tracked() { ++alive; }
  Tracked(const Tracked& /*other*/) : Tracked() {}
  Tracked& operator=(const Tracked&) = delete;
  ~Tracked() {
    if (std::exchange(isDead_, true)) ++destroyedTwice;
    --alive;
  }

  static inline long alive = 0;
  static inline long destroyedTwice = 0;

 private:
  bool isDead_ = false;
};

struct Planned {};

struct Later {
  std::int64_t frame;
  bool IsDone() const { return mn::Time().frameCount >= frame; }
};

MN_GENERATOR mn::Routine<std::string> Count(int frames) {
  const Tracked local;
  co_yield mn::WaitForFrames(frames);
  co_return std::string(40, 'x');
}

MN_GENERATOR mn::Routine<> Fail(int frames) {
  const Tracked local;
  co_await mn::WaitForFrames(frames);
  throw Planned();
}

MN_GENERATOR mn::Routine<> Listen(mn::Signal& signal) {
  const Tracked local;
  co_yield signal;
}

MN_GENERATOR mn::Routine<> Join(mn::Coroutine<> other) {
  const Tracked local;
  co_yield other;
}

MN_GENERATOR mn::Routine<> Sleep(double seconds) {
  const Tracked local;
  co_yield mn::WaitForSeconds(seconds);
}

MN_GENERATOR mn::Routine<> Everything(mn::Signal& signal) {
  const Tracked local;
  const std::vector<int> steps{1, 2};
  mn::Signal own;
  mn::StartCoroutine(Listen(own));
  for (const int step : steps) co_yield mn::WaitForFrames(step);
  co_yield mn::WaitForSeconds(0.1);
  co_yield mn::WaitForSecondsRealtime(0.1);
  co_yield mn::WaitUntilTime(mn::Time().time + 0.1);
  co_yield mn::WaitForFixedUpdate();
  co_yield mn::WaitForEndOfFrame();
  co_yield mn::TimeSlice();
  co_yield Later{mn::Time().frameCount + 1};
  co_yield signal;
  co_await Count(1);
  co_await mn::StartCoroutine(Count(1), mn::Lock("count"));
  co_await mn::WhenAll(Count(1), nullptr, mn::WhenAny(Count(9), signal));
  co_await mn::WithTimeout(Count(99), 0.1);
  try {
    co_yield Fail(0);
  } catch (const Planned&) {
    own.Fire();
  }
}

MN_GENERATOR mn::Routine<> Receive(mn::Event<std::string>& event, mn::Completion<int> job) {
  const Tracked local;
  co_await mn::WithTimeout(event, 0.3);
  co_await mn::Race(event, job, mn::WaitForFrames(3));
}

MN_GENERATOR mn::Routine<> Gameplay(mn::OwnerId id) {
  const Tracked local;
  mn::OwnerRef entity = mn::CurrentScheduler()[id];
  const mn::Completion<int> job;
  mn::StartCoroutine(Receive(entity.GetEvent<std::string>(), job));
  co_await mn::WhenAll(Count(1), mn::Tween(0.2, [](double /*t*/) {}));
  entity.GetEvent<std::string>().Fire(std::string(40, 'x'));
  co_await mn::CancelIf(Count(9), [frame = mn::Time().frameCount] { return mn::Time().frameCount > frame; });
  job.Complete(1);
  const mn::ScopedPause pause{mn::StartCoroutine(Sleep(0.1))};
  co_yield mn::WaitForSeconds(0.2);
}

struct Actor : mn::Behaviour {
  explicit Actor(mn::Signal& signal) { StartCoroutine(Listen(signal)); }
  Tracked member;
};

/// Makes calls that may run out of memory, and keeps the books on what they started.
class Trial {
 public:
  /// Only a call that is given to this may throw.
  template <class Call>
  bool Try(Call call) {
    try {
      call();
      return true;
    } catch (const std::bad_alloc&) {
      return false;
    }
  }

  template <class Call>
  mn::Coroutine<> Start(Call start) {
    mn::Coroutine<>& handle = handles_.at(started_++);
    Try([&] { handle = start(); });
    return handle;
  }

  void Play(int frames) {
    for (; frames > 0; frames--) {
      const std::int64_t before = scene->Time().frameCount;
      scene->Tick(0.1);
      isWhole = isWhole && scene->Time().frameCount == before + 1;
      signal.Fire();
    }
  }

  void Run(void (*scenario)(Trial& trial)) {
    if (!Try([this] { scene.emplace(); })) return;
    if (!Try([this] {
          scene->OnError([this](std::string_view /*name*/, const std::exception_ptr& error) { Hear(error); });
        })) {
      return;
    }
    scenario(*this);
  }

  /// With memory again, all that was started must come to an end by itself, and the scheduler must still
  /// work.
  void CheckRecovery() {
    if (!scene) return;
    Play(40);
    CHECK(isWhole);
    CHECK(scene->Count() == 0);
    for (const mn::Coroutine<>& handle : handles_) CHECK(handle.IsDone());
    const auto fresh = scene->StartCoroutine(Everything(signal));
    Play(30);
    CHECK(fresh.Status() == mn::Status::Done);
  }

  bool HaveAllEnded() const { return scene->Count() == 0; }

  bool isWhole = true;
  long starved = 0;
  mn::Signal signal;
  std::optional<mn::Scene> scene;

 private:
  void Hear(const std::exception_ptr& error) {
    try {
      std::rethrow_exception(error);
    } catch (const std::bad_alloc&) {
      ++starved;
    } catch (const Planned&) {
      return;
    } catch (const mn::Error&) {
      // A lock's timeout, or the wait for a coroutine that a restore had to stop.
      return;
    }
  }

  std::array<mn::Coroutine<>, 200> handles_;
  std::size_t started_ = 0;
};

/// Returns how many coroutines failed for want of memory, over all the runs.
long FailEachAllocation(void (*scenario)(Trial& trial)) {
  long starved = 0;
  for (const bool staysFull : {false, true}) {
    long allocation = 0;
    for (bool hasFailed = true; hasFailed; ++allocation) {
      CAPTURE(staysFull);
      CAPTURE(allocation);
      {
        Trial trial;
        heap = {allocation, staysFull, 0};
        trial.Run(scenario);
        hasFailed = std::exchange(heap, {}).failures != 0;
        trial.CheckRecovery();
        starved += trial.starved;
        if (!hasFailed) CHECK(trial.starved == 0);
      }
      REQUIRE(Tracked::alive == 0);
      REQUIRE(Tracked::destroyedTwice == 0);
    }
    CHECK(allocation > 20);
  }
  return starved;
}

}  // namespace

void* operator new(std::size_t size) { return Allocate(size, alignof(std::max_align_t)); }
void* operator new(std::size_t size, std::align_val_t alignment) {
  return Allocate(size, static_cast<std::size_t>(alignment));
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }
void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept {
  std::free(memory);
}

extern "C" int posix_memalign(void** memory, std::size_t alignment, std::size_t size) noexcept {
  *memory = TryAllocate(size, alignment);
  return *memory != nullptr ? 0 : ENOMEM;
}

TEST_CASE("out of memory in starting and in every wait") {
  const auto allocations = FailEachAllocation([](Trial& trial) {
    mn::Scene& scene = *trial.scene;
    for (int i = 0; i < 2; i++) trial.Start([&] { return scene.StartCoroutine(Everything(trial.signal)); });
    const auto failing = trial.Start([&] { return scene.StartCoroutine(Fail(2)); });
    trial.Start([&] { return scene.StartCoroutine(Join(failing)); });
    for (int i = 0; i < 12; i++) trial.Start([&] { return scene.StartCoroutine(Sleep(0.01 * i * i)); });
    trial.Play(25);
  });
  CHECK(allocations > 0);
}

TEST_CASE("out of memory in pausing, and in the queue for a lock") {
  const auto allocations = FailEachAllocation([](Trial& trial) {
    std::optional<mn::Owner> owner;
    if (!trial.Try([&] { owner.emplace(*trial.scene); })) return;
    for (const double timeout : {9.0, 0.1, 9.0, 0.0}) {
      trial.Start([&] { return owner->StartCoroutine(Count(3), mn::Lock("door", timeout)); });
    }
    const auto next = trial.Start([&] { return trial.scene->StartCoroutine(Count(1)); });
    next.Pause();
    owner->Pause();
    trial.Play(1);
    next.Resume();
    owner->Resume();
    trial.Play(4);
    trial.Start([&] { return owner->StartCoroutine(Count(1), mn::Lock::Replace("door")); });
    trial.Play(2);
  });
  CHECK(allocations > 0);
}

TEST_CASE("out of memory with ids, clocks, events, results and pauses, also in a rollback") {
  const auto allocations = FailEachAllocation([](Trial& trial) {
    mn::Scene& scene = *trial.scene;
    std::array<mn::OwnerId, 2> ids;
    for (mn::OwnerId& id : ids) {
      trial.Try([&] { id = scene.CreateOwner(); });
      trial.Start([&] { return scene[id].StartCoroutine(Gameplay(id)); });
    }
    trial.Try([&] { scene[ids[1]].SetParent(ids[0]); });
    trial.Try([&] { scene[ids[1]].SetName("orc"); });
    trial.Play(2);
    trial.Try([&] { scene[ids[0]].SetTimeScale(2); });
    trial.Try([&] { scene[ids[0]].PauseFor(0.15); });
    mn::Snapshot snapshot;
    for (int round = 0; round < 3; round++) {
      trial.Try([&] { scene.TakeSnapshot(snapshot); });
      trial.Play(2);
      if (snapshot) trial.Try([&] { scene.Restore(snapshot); });
      trial.Play(2);
    }
    const auto skipped = trial.Start([&] { return scene.StartCoroutine(Sleep(0.3)); });
    trial.Try([&] { skipped.FastForward(0.1); });
    scene.DestroyOwner(ids[0]);
  });
  CHECK(allocations > 0);
}

TEST_CASE("out of memory does not keep a stop from stopping all that it should") {
  FailEachAllocation([](Trial& trial) {
    mn::Scene& scene = *trial.scene;
    mn::Coroutine<> last;
    for (int i = 0; i < 70; i++) {
      last = trial.Start([&] { return scene.StartCoroutine(i % 2 == 0 ? Sleep(1e9) : Join(last)); });
    }
    scene.StopCoroutine("Sleep");
    scene.StopAllCoroutines();
    trial.isWhole = trial.HaveAllEnded() && Tracked::alive == 0;
  });
}

TEST_CASE("out of memory in taking and restoring snapshots") {
  FailEachAllocation([](Trial& trial) {
    mn::Scene& scene = *trial.scene;
    trial.Start([&] { return scene.StartCoroutine(Everything(trial.signal)); });
    trial.Start([&] { return scene.StartCoroutine(Count(1), mn::Lock("count")); });
    trial.Start([&] { return scene.StartCoroutine(Fail(1)); });
    std::array<mn::Snapshot, 2> ring;
    for (std::size_t round = 0; round < 4; round++) {
      Actor* actor = nullptr;
      trial.Try([&] { actor = &scene.Add<Actor>(trial.signal); });
      trial.Try([&] { scene.TakeSnapshot(ring[round % 2]); });
      if (actor != nullptr) scene.Destroy(*actor);
      trial.Try([&] { scene.Add<Actor>(trial.signal); });
      trial.Play(2);
      if (ring[round % 2]) trial.Try([&] { scene.Restore(ring[round % 2]); });
      trial.Play(4);
    }
  });
}
