// Starts, stops, pauses, destroys owners and throws, at random, from every place that runs user code.
// MOVENEXT_RANDOM_OPERATIONS sets the length of the run, and MOVENEXT_RANDOM_SEED its first seed.
#include <doctest/doctest.h>

#include <array>
#include <cstdint>
#include <memory>
#include <movenext/movenext.hpp>
#include <optional>
#include <random>
#include <set>
#include <stdexcept>
#include <string>
#include <vector>

#include "../support/settings.hpp"

namespace {

enum Site : std::uint8_t { kOutside, kBody, kPredicate, kDestructor, kOnError, kCallback, kSites };

class Chaos;
mn::Routine<int> Wander(Chaos& chaos, int depth);

class Chaos {
 public:
  Chaos(unsigned seed, long operations) : random_(seed), operationsLeft_(operations) {}

  void Run();
  unsigned Pick(unsigned choices) { return static_cast<unsigned>(random_() % choices); }
  void Record(std::uint64_t event) { trace = (trace * 1099511628211U) + event; }

  /// Does something to the world, or nothing.
  void Meddle(Site site);
  void MaybeThrow() {
    if (Pick(12) == 0) throw std::runtime_error("chaos");
  }

  mn::Signal& AnySignal() { return *signals_[Pick(kSignals)]; }
  mn::Event<std::string>& AnyEvent() {
    return Pick(2) == 0 ? *events_[Pick(kSignals)] : (*scene_)[ids_[Pick(kOwners)]].GetEvent<std::string>();
  }
  mn::Completion<int>& AnyCompletion() { return completions_[Pick(kSignals)]; }
  mn::Coroutine<int>& AnyHandle() { return handles_[Pick(kHandles)]; }

  std::uint64_t trace = 0;
  std::set<const void*> liveLocals;
  long localsMade = 0;
  long faults = 0;
  std::array<long, kSites> operationsAt = {};

 private:
  static constexpr unsigned kSignals = 3;
  static constexpr unsigned kHandles = 24;
  static constexpr unsigned kOwners = 6;
  static constexpr unsigned kActors = 3;

  struct Actor : mn::Behaviour {
    explicit Actor(Chaos& world) : chaos(world) { chaos.Meddle(kCallback); }
    ~Actor() override { chaos.Meddle(kDestructor); }
    void Start() override { Act(); }
    void FixedUpdate() override { Act(); }
    void Update() override { Act(); }
    void OnDisable() override { chaos.Meddle(kCallback); }
    void Act() const {
      chaos.Meddle(kCallback);
      chaos.MaybeThrow();
    }
    Chaos& chaos;
  };

  void Operate();
  void OperateOnGameplay();
  template <class Owner>
  void Change(Owner&& owner);
  template <class Owner>
  void Start(Owner&& owner);
  void ReplaceActor();

  std::mt19937 random_;
  long operationsLeft_;
  int nesting_ = 0;
  std::array<std::unique_ptr<mn::Signal>, kSignals> signals_;
  std::array<std::unique_ptr<mn::Event<std::string>>, kSignals> events_;
  std::array<mn::Completion<int>, kSignals> completions_;
  std::array<mn::OwnerId, kOwners> ids_;
  std::array<std::optional<mn::ScopedPause>, 2> pauses_;
  std::array<mn::Coroutine<int>, kHandles> handles_;
  std::array<std::unique_ptr<mn::Owner>, kOwners> owners_;
  std::array<Actor*, kActors> actors_ = {};
  mn::Scene* scene_ = nullptr;
};

/// A local that must be destroyed exactly once, and meddles when it is.
class Tracked {
 public:
  explicit Tracked(Chaos& chaos) : chaos_(chaos), id_(++chaos.localsMade) {
    if (!chaos_.liveLocals.insert(this).second) ++chaos_.faults;
  }
  Tracked(const Tracked&) = delete;
  Tracked& operator=(const Tracked&) = delete;
  ~Tracked() {
    if (chaos_.liveLocals.erase(this) != 1) ++chaos_.faults;
    chaos_.Record(static_cast<std::uint64_t>(id_));
    chaos_.Meddle(kDestructor);
  }

 private:
  Chaos& chaos_;
  long id_;
};

/// Throws from its destructor. No wait is in its scope, so that is never during a stop.
struct Explosive {
  Chaos& chaos;
  ~Explosive() noexcept(false) { chaos.MaybeThrow(); }
};

struct Coin {
  Chaos* chaos;
  bool KeepWaiting() const {
    chaos->Meddle(kPredicate);
    chaos->MaybeThrow();
    return chaos->Pick(3) != 0;
  }
};

MN_GENERATOR mn::Routine<> WaitAnyhow(Chaos& chaos, int depth) {
  const Tracked local(chaos);
  const mn::Coroutine<int> other = chaos.AnyHandle();
  const double seconds = 0.01 * chaos.Pick(9);
  switch (chaos.Pick(depth > 0 ? 16 : 9)) {
    case 0: co_yield mn::WaitForFrames(chaos.Pick(4)); break;
    case 1: co_await mn::WaitForSeconds(seconds); break;
    case 2: co_yield mn::WaitForSecondsRealtime(seconds); break;
    case 3: co_yield mn::WaitForFixedUpdate(); break;
    case 4: co_yield mn::WaitForEndOfFrame(); break;
    case 5: co_yield Coin{&chaos}; break;
    case 6: co_yield chaos.AnySignal(); break;
    case 7: co_yield other; break;
    case 8: co_await other; break;
    case 9: co_yield Wander(chaos, depth - 1); break;
    case 10: co_await Wander(chaos, depth - 1); break;
    case 11:
      co_yield mn::WhenAll(Wander(chaos, depth - 1), Coin{&chaos}, WaitAnyhow(chaos, depth - 1));
      break;
    case 12: co_await mn::WhenAny(other, mn::WhenAll(nullptr, Coin{&chaos}), Wander(chaos, depth - 1)); break;
    // A signal begins first, or an earlier branch might destroy it before it is waited on.
    case 13:
      co_await mn::WhenAny(chaos.AnySignal(), Wander(chaos, depth - 1), Coin{&chaos},
                           Wander(chaos, depth - 1));
      break;
    case 14:
      co_yield mn::WhenAny(mn::WhenAny(chaos.AnySignal(), mn::WaitForFrames(3)), WaitAnyhow(chaos, depth - 1),
                           mn::WhenAll(mn::WaitForSeconds(seconds), mn::WaitForEndOfFrame()));
      break;
    default: co_await mn::WithTimeout(Wander(chaos, depth - 1), seconds); break;
  }
  chaos.Meddle(kBody);
}

MN_GENERATOR mn::Routine<> PlayAnyhow(Chaos& chaos, int depth) {
  const Tracked local(chaos);
  const mn::Completion<int> job = chaos.AnyCompletion();
  const double seconds = 0.01 * chaos.Pick(9);
  const auto isCancelled = [&chaos] { return !Coin{&chaos}.KeepWaiting() && chaos.Pick(3) == 0; };
  switch (chaos.Pick(depth > 0 ? 9 : 5)) {
    case 0:
      while (chaos.Pick(4) != 0) chaos.Record((co_await chaos.AnyEvent()).size());
      break;
    case 1:
      while (chaos.Pick(4) != 0)
        chaos.Record((co_await mn::Race(chaos.AnyEvent(), chaos.AnyEvent(), mn::WaitForFrames(4))).index());
      break;
    case 2: co_yield chaos.AnyEvent(); break;
    case 3: chaos.Record((co_await mn::WithTimeout(job, seconds)).value_or(0)); break;
    case 4: co_await mn::Tween(seconds, [&chaos](double /*t*/) { chaos.Meddle(kPredicate); }); break;
    case 5: chaos.Record((co_await mn::CancelIf(Wander(chaos, depth - 1), isCancelled)).value_or(0)); break;
    case 6:
      chaos.Record(
          std::get<1>(co_await mn::WhenAll(mn::Race(chaos.AnyEvent(), job), Wander(chaos, depth - 1))));
      break;
    case 7:
      co_await mn::Race(mn::WhenAll(chaos.AnyEvent(), Wander(chaos, depth - 1)),
                        mn::CancelIf(PlayAnyhow(chaos, depth - 1), isCancelled));
      break;
    default:
      chaos.Record(co_await mn::StartCoroutine([&chaos, depth]() MN_GENERATOR -> mn::Routine<int> {
        co_return co_await Wander(chaos, depth - 1);
      }));
  }
  chaos.Record(mn::IsSkipping() ? 1 : 0);
}

MN_GENERATOR mn::Routine<int> Wander(Chaos& chaos, int depth) {
  const Tracked outer(chaos);
  for (unsigned steps = chaos.Pick(7); steps > 0; --steps) {
    const Tracked inner(chaos);
    chaos.Record(static_cast<std::uint64_t>(mn::Time().frameCount));
    chaos.Meddle(kBody);
    try {
      const unsigned choice = chaos.Pick(6);
      if (choice < 2) {
        co_yield nullptr;
      } else if (choice < 4) {
        co_await WaitAnyhow(chaos, depth);
      } else if (choice == 4) {
        co_await PlayAnyhow(chaos, depth);
      } else {
        const Explosive explosive{chaos};
      }
    } catch (const std::exception&) {
      if (chaos.Pick(2) == 0) throw;
    }
  }
  chaos.MaybeThrow();
  co_return depth;
}

void Chaos::Run() {
  mn::Scene scene;
  scene_ = &scene;
  for (auto& signal : signals_) signal = std::make_unique<mn::Signal>();
  for (auto& event : events_) event = std::make_unique<mn::Event<std::string>>();
  for (auto& owner : owners_) owner = std::make_unique<mn::Owner>(scene);
  scene.OnError([this](std::string_view name, const std::exception_ptr& /*error*/) {
    Record(name.size());
    Meddle(kOnError);
    MaybeThrow();
  });

  while (operationsLeft_ > 0) {
    for (int i = 0; i < 4; ++i) Start(*owners_[Pick(kOwners)]);
    Meddle(kOutside);
    Start(scene[ids_[Pick(kOwners)]]);
    const std::int64_t frame = scene.Time().frameCount;
    try {
      if (Pick(8) == 0) AnyHandle().FastForward(0.5);
    } catch (const std::runtime_error&) {
      Record(2);
    }
    try {
      scene.Tick(0.01 * Pick(4));
    } catch (const std::runtime_error&) {
      Record(1);
    }
    if (scene.Time().frameCount != frame + 1) ++faults;
    Record(scene.Count());
  }
  if (Pick(2) == 0) {
    scene.StopAllCoroutines();
    if (scene.Count() != 0 || !liveLocals.empty()) ++faults;
  }
}

void Chaos::Meddle(Site site) {
  if (operationsLeft_ <= 0 || nesting_ > 5 || Pick(4) != 0) return;
  --operationsLeft_;
  ++operationsAt[site];
  ++nesting_;
  Pick(3) != 0 ? Operate() : OperateOnGameplay();
  --nesting_;
}

void Chaos::Operate() {
  const unsigned operation = Pick(40);
  Record(operation);
  auto& owner = owners_[Pick(kOwners)];
  Actor* actor = actors_[Pick(kActors)];
  switch (operation) {
    case 0: owner->StopAllCoroutines(); break;
    case 1: owner->StopCoroutine("Wander"); break;
    case 2: owner = std::make_unique<mn::Owner>(*scene_); break;
    case 3: owner->SetActive(Pick(4) != 0); break;
    case 4: owner->Pause(); break;
    case 5: signals_[Pick(kSignals)] = std::make_unique<mn::Signal>(); break;
    case 6: ReplaceActor(); break;
    case 7:
      scene_->SetResumeOrder(Pick(2) == 0 ? mn::ResumeOrder::ByStart : mn::ResumeOrder::ByFunction);
      break;
    case 8:
      if (Pick(20) == 0) scene_->StopAllCoroutines();
      break;
    case 9:
      if (actor != nullptr) actor->SetActive(Pick(3) != 0);
      break;
    case 10:
      if (actor != nullptr) Start(*actor);
      break;
    case 11:
    case 12:
    case 13: owner->Resume(); break;
    case 14:
    case 15: AnyHandle().Pause(); break;
    case 16:
    case 17:
    case 18: AnyHandle().Stop(); break;
    case 19:
    case 20: AnySignal().Fire(); break;
    case 21:
    case 22:
    case 23:
    case 24: Start(*owner); break;
    default:
      AnyHandle().Resume();
      Record(static_cast<std::uint64_t>(AnyHandle().Status()));
      break;
  }
}

void Chaos::OperateOnGameplay() {
  mn::OwnerId& id = ids_[Pick(kOwners)];
  Actor* const actor = actors_[Pick(kActors)];
  // The old one ends last, since that may meddle too.
  const auto replacePause = [this](auto&& target) {
    std::optional<mn::ScopedPause> pause(std::in_place, target);
    pauses_[Pick(2)].swap(pause);
  };
  switch (Pick(20)) {
    case 0: scene_->DestroyOwner(std::exchange(id, scene_->CreateOwner())); break;
    case 1: events_[Pick(kSignals)] = std::make_unique<mn::Event<std::string>>(); break;
    case 2: AnyCompletion().Complete(1); break;
    case 3: AnyCompletion().Fail(std::make_exception_ptr(std::runtime_error("job"))); break;
    case 4: AnyCompletion() = {}; break;
    case 5: replacePause((*scene_)[id]); break;
    case 6: replacePause(AnyHandle()); break;
    case 7:
    case 8:
    case 9: pauses_[Pick(2)].reset(); break;
    case 10:
    case 11: Change((*scene_)[id]); break;
    case 12: Change(*owners_[Pick(kOwners)]); break;
    case 13:
      if (actor != nullptr) Change(*actor);
      break;
    default: AnyEvent().Fire(std::string(Pick(40), 'x')); break;
  }
}

template <class Owner>
void Chaos::Change(Owner&& owner) {
  try {
    switch (Pick(8)) {
      case 0: owner.SetParent(ids_[Pick(kOwners)]); break;
      case 1: owner.SetParent(owners_[Pick(kOwners)].get()); break;
      case 2: owner.SetParent(actors_[Pick(kActors)]); break;
      case 3: owner.SetParent(nullptr); break;
      case 4: owner.PauseFor(0.01 * Pick(6)); break;
      case 5: owner.SetName(std::string(Pick(30), 'n')); break;
      default: owner.SetTimeScale(0.5 * Pick(5)); break;
    }
  } catch (const mn::InvalidOperation&) {
    Record(3);
  }
}

template <class Owner>
void Chaos::Start(Owner&& owner) {
  const char* id = Pick(2) == 0 ? "left" : "right";
  mn::Coroutine<int> started;
  switch (Pick(8)) {
    case 0: started = owner.StartCoroutine(Wander(*this, 2), mn::Lock::Replace(id)); break;
    case 1:
    case 2: started = owner.StartCoroutine(Wander(*this, 2), mn::Lock(id, 0.05 * Pick(4))); break;
    default: started = owner.StartCoroutine(Wander(*this, 2)); break;
  }
  AnyHandle() = started;
}

void Chaos::ReplaceActor() {
  Actor* added = &scene_->Add<Actor>(*this);
  if (Actor* old = std::exchange(actors_[Pick(kActors)], added)) scene_->Destroy(*old);
}

}  // namespace

TEST_CASE("under random meddling every local is destroyed once, and a seed always gives the same trace") {
  constexpr long kOperationsPerSeed = 5000;
  const long firstSeed = Setting("MOVENEXT_RANDOM_SEED", 1);
  const long seeds = Setting("MOVENEXT_RANDOM_OPERATIONS", 40000) / kOperationsPerSeed;
  for (long seed = firstSeed; seed < firstSeed + seeds; ++seed) {
    CAPTURE(seed);
    Chaos first(static_cast<unsigned>(seed), kOperationsPerSeed);
    Chaos second(static_cast<unsigned>(seed), kOperationsPerSeed);
    first.Run();
    second.Run();
    CHECK(first.faults == 0);
    CHECK(first.liveLocals.empty());
    CHECK(first.trace == second.trace);
    for (const long operations : first.operationsAt) CHECK(operations > 0);
  }
}
