// Plays a random game while saving, straying and restoring at random, in lockstep with a run that never rolls
// back. MOVENEXT_RANDOM_OPERATIONS sets the number of frames, and MOVENEXT_RANDOM_SEED the first seed.
#include <doctest/doctest.h>

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <movenext/movenext.hpp>
#include <random>
#include <stdexcept>
#include <string>
#include <vector>

#include "../support/settings.hpp"

namespace {

/// What a game would save for itself.
struct GameState {
  std::minstd_rand random;
  std::uint64_t trace = 0;
  std::array<mn::Coroutine<int>, 16> handles{};
  mn::Coroutine<std::string> story{};
  std::array<mn::OwnerId, 4> ids{};
};

class Game;
mn::Routine<int> Wander(Game& game, int depth, int& lent);

class Game {
 public:
  explicit Game(unsigned seed) : state{std::minstd_rand(seed)} {
    for (auto& owner : owners_) owner = std::make_unique<mn::Owner>(scheduler);
    scheduler.OnError([this](const mn::ErrorInfo& info) {
      Record(info.function.size() + info.owner.size() + info.stack.size());
      Meddle();
    });
  }
  Game(const Game&) = delete;
  Game& operator=(const Game&) = delete;
  ~Game() {
    isOver_ = true;
    scheduler.StopAllCoroutines();
  }

  unsigned Pick(unsigned choices) { return static_cast<unsigned>(state.random() / 16 % choices); }
  void Record(std::uint64_t event) { state.trace = (state.trace * 1099511628211U) + event; }
  mn::Signal& AnySignal() { return signals_[Pick(3)]; }
  mn::OwnerRef AnyEntity() { return scheduler[state.ids[Pick(4)]]; }
  mn::Event<std::string>& AnyEvent() { return Pick(2) == 0 ? event_ : AnyEntity().GetEvent<std::string>(); }
  mn::Coroutine<int>& AnyHandle() { return state.handles[Pick(16)]; }

  void MaybeThrow() {
    if (Pick(16) == 0) throw std::runtime_error("chaos");
  }
  void Meddle();
  void PlayFrame();

  mn::Scheduler scheduler;
  GameState state;
  int outside = 0;

 private:
  void Start();
  template <class Owner>
  void StartOn(Owner&& owner);
  void MeddleWithGameplay();

  std::array<mn::Signal, 3> signals_;
  mn::Event<std::string> event_;
  std::array<std::unique_ptr<mn::Owner>, 4> owners_;
  int nesting_ = 0;
  bool isOver_ = false;
};

struct Coin {
  Game* game;
  int asked;
  bool KeepWaiting() {
    game->Record(++asked);
    game->Meddle();
    return game->Pick(3) != 0;
  }
};

MN_GENERATOR mn::Enumerator<int> Bumps(int& lent) {
  for (int i = 0; i < 2; i++) co_yield ++lent;
}

MN_GENERATOR mn::Routine<int> Plain(Game& game, int& lent) {
  for (unsigned left = game.Pick(6); left > 0; left--) {
    co_yield nullptr;
    game.Record(++lent);
  }
  co_return lent;
}

MN_GENERATOR mn::Routine<std::string> Tell(Game& game) {
  std::string story(game.Pick(30), 'a');
  for (char& letter : story) {
    if (game.Pick(8) == 0) co_yield nullptr;
    letter = static_cast<char>('a' + game.Pick(26));
  }
  co_return story;
}

MN_GENERATOR mn::Routine<> Listen(Game& game, const mn::Signal& signal) {
  co_yield signal;
  game.Record(5);
}

MN_GENERATOR mn::Routine<> WithHelpers(Game& game) {
  std::vector<int> cells{1, 2};
  mn::Signal done;
  mn::StartCoroutine(Listen(game, done));
  const mn::ScopedCoroutine helper = mn::StartCoroutine(Plain(game, cells[1]));
  for (const int bump : Bumps(cells[0])) {
    co_yield mn::WaitForFrames(game.Pick(3));
    game.Record(bump + cells[0] + cells[1]);
  }
  if (game.Pick(2) == 0) done.Fire();
  std::vector<Coin> coins(2, Coin{&game, 0});
  co_await mn::WhenAll(coins);
  game.Record(coins[1].asked);
}

MN_GENERATOR mn::Routine<> WaitAnyhow(Game& game, int depth, int& lent) {
  const mn::Coroutine<int> other = game.AnyHandle();
  const double seconds = 0.01 * game.Pick(9);
  const std::function<bool()> isOver = [&] { return game.Pick(3) == 0 || seconds == 0; };
  switch (game.Pick(depth > 0 ? 18 : 13)) {
    case 0: co_yield mn::WaitForFrames(game.Pick(4)); break;
    case 1: game.Record(static_cast<std::uint64_t>(1e6 * co_await mn::WaitForSeconds(seconds))); break;
    case 2: co_yield mn::WaitForSecondsRealtime(seconds); break;
    case 3: co_yield mn::WaitForFixedUpdate(); break;
    case 4: co_yield mn::WaitForEndOfFrame(); break;
    case 5: co_yield Coin{&game, 0}; break;
    case 6: co_yield game.AnySignal(); break;
    case 7: game.Record(co_await other); break;
    case 8: co_await mn::WaitUntil([&] { return ++lent % 3 == 0; }); break;
    case 9: co_yield mn::WaitUntil(isOver); break;
    case 10: game.Record(co_await Plain(game, lent)); break;
    case 11: game.Record(std::hash<std::string>()(co_await Tell(game))); break;
    case 12: co_await WithHelpers(game); break;
    case 13: co_yield Wander(game, depth - 1, lent); break;
    case 14: co_yield mn::WhenAll(Wander(game, depth - 1, lent), Coin{&game, 0}, Plain(game, lent)); break;
    case 15: game.Record(co_await mn::WhenAny(other, Wander(game, depth - 1, lent))); break;
    case 16:
      game.Record(co_await mn::WhenAny(Wander(game, depth - 1, lent), Tell(game), game.AnySignal(),
                                       mn::WhenAll(mn::WaitForSeconds(seconds), mn::WaitForFixedUpdate())));
      break;
    default:
      game.Record((co_await mn::WithTimeout(Wander(game, depth - 1, lent), seconds)).value_or(0));
      break;
  }
  game.Meddle();
}

MN_GENERATOR mn::Routine<> PlayAnyhow(Game& game, int depth, int& lent) {
  const double seconds = 0.01 * game.Pick(9);
  switch (game.Pick(depth > 0 ? 8 : 6)) {
    case 0:
      while (game.Pick(4) != 0) game.Record((co_await game.AnyEvent()).size());
      break;
    case 1:
      while (game.Pick(4) != 0)
        game.Record((co_await mn::Race(game.AnyEvent(), game.AnyEvent(), mn::WaitForFrames(4))).index());
      break;
    case 2:
      co_await mn::Tween(seconds, [&](double t) { lent += static_cast<int>(8 * t); }, mn::ease::OutQuad);
      break;
    case 3: {
      const mn::ScopedPause entity{game.AnyEntity()};
      const mn::ScopedPause coroutine{game.AnyHandle()};
      co_yield mn::WaitForSecondsRealtime(seconds);
      break;
    }
    case 4:
      game.Record(co_await mn::StartCoroutine([&game, word = std::string(20, 'w'), count = 0]() mutable
                                              MN_GENERATOR -> mn::Routine<int> {
                                                while (game.Pick(3) != 0) co_yield mn::WaitForFrames(++count);
                                                co_return count + static_cast<int>(word.size());
                                              }));
      break;
    case 5:
      game.Record(
          std::get<1>(co_await mn::WhenAll(mn::WithTimeout(game.AnyEvent(), seconds), Tell(game))).size());
      break;
    case 6:
      game.Record((co_await mn::CancelIf(Wander(game, depth - 1, lent), [&] {
                    return game.Pick(9) == 0;
                  })).value_or(0));
      break;
    default:
      game.Record(std::get<0>(co_await mn::WhenAll(Tell(game), Wander(game, depth - 1, lent))).size());
      break;
  }
  game.Record(static_cast<std::uint64_t>(1e6 * mn::Time().time));
}

MN_GENERATOR mn::Routine<int> Wander(Game& game, int depth, int& lent) {
  std::vector<int> cells(game.Pick(4), 1);
  int steps = 0;
  const mn::Finally guard{[&] { game.Record(steps + cells.size()); }};
  for (int& cell : cells) {
    try {
      co_await (game.Pick(3) != 0 ? WaitAnyhow : PlayAnyhow)(game, depth, game.Pick(2) == 0 ? cell : steps);
    } catch (const std::exception&) {
      if (game.Pick(2) == 0) throw;
    }
    game.Record(++lent + cell + cells.front() + ++steps);
  }
  game.MaybeThrow();
  co_return steps;
}

void Game::Start() { Pick(2) == 0 ? StartOn(*owners_[Pick(4)]) : StartOn(AnyEntity()); }

void Game::MeddleWithGameplay() {
  mn::OwnerId& id = state.ids[Pick(4)];
  mn::Owner& owner = *owners_[Pick(4)];
  try {
    switch (Pick(16)) {
      case 0: scheduler.DestroyOwner(std::exchange(id, scheduler.CreateOwner())); break;
      case 1: AnyEntity().SetParent(id); break;
      case 2: AnyEntity().SetParent(&owner); break;
      case 3: owner.SetParent(Pick(2) == 0 ? id : mn::OwnerId()); break;
      case 4: AnyEntity().SetTimeScale(0.5 * Pick(5)); break;
      case 5: owner.SetTimeScale(0.5 * (1 + Pick(4))); break;
      case 6: AnyEntity().PauseFor(0.01 * Pick(6)); break;
      case 7: owner.PauseFor(0.01 * Pick(6)); break;
      case 8: AnyEntity().SetName(std::string(Pick(30), 'n')); break;
      default: AnyEvent().Fire(std::string(Pick(40), 'x')); break;
    }
  } catch (const mn::InvalidOperation&) {
    Record(3);
  }
}

template <class Owner>
void Game::StartOn(Owner&& owner) {
  const char* const id = Pick(2) == 0 ? "left" : "right";
  mn::Coroutine<int> started;
  switch (Pick(8)) {
    case 0: started = owner.StartCoroutine(Wander(*this, 2, outside), mn::Lock::Replace(id)); break;
    case 1: started = owner.StartCoroutine(Wander(*this, 2, outside), mn::Lock(id, 0.05 * Pick(4))); break;
    case 2: started = owner.StartCoroutine(Plain(*this, outside)); break;
    case 3: state.story = owner.StartCoroutine(Tell(*this)); break;
    default: started = owner.StartCoroutine(Wander(*this, 2, outside)); break;
  }
  AnyHandle() = started;
}

void Game::Meddle() {
  if (isOver_ || nesting_ > 3 || Pick(4) != 0) return;
  ++nesting_;
  mn::Owner& owner = *owners_[Pick(4)];
  if (Pick(2) == 0) MeddleWithGameplay();
  switch (Pick(24)) {
    case 0: owner.StopAllCoroutines(); break;
    case 1: owner.SetActive(Pick(4) != 0); break;
    case 2: owner.Pause(); break;
    case 3:
      scheduler.SetResumeOrder(Pick(2) == 0 ? mn::ResumeOrder::ByStart : mn::ResumeOrder::ByFunction);
      break;
    case 4: scheduler.SetTimeScale(0.5 * (1 + Pick(3))); break;
    case 5: AnyHandle().Pause(); break;
    case 6:
    case 7: AnyHandle().Stop(); break;
    case 8:
    case 9: AnySignal().Fire(); break;
    case 10:
    case 11: Start(); break;
    case 12:
    case 13:
    case 14:
    case 15: owner.Resume(); break;
    default: AnyHandle().Resume(); break;
  }
  --nesting_;
}

void Game::PlayFrame() {
  outside = 0;
  for (int i = 0; i < 3; i++) Start();
  Meddle();
  MeddleWithGameplay();
  if (Pick(16) == 0) Record(AnyHandle().FastForward(0.5) ? 1 : 0);
  scheduler.Tick(0.01 * Pick(4));
  for (const mn::OwnerId id : state.ids)
    Record(id.Value() + scheduler[id].Name().size() + (scheduler[id].IsPaused() ? 1 : 0));
  Record(scheduler.Count());
  Record(static_cast<std::uint64_t>(1e6 * (scheduler.Time().time + scheduler.Time().fixedTime)));
  for (const mn::Coroutine<int>& handle : state.handles) {
    Record(handle.Status() == mn::Status::Done ? handle.Value() : static_cast<int>(handle.Status()));
  }
  if (state.story.Status() == mn::Status::Done) Record(std::hash<std::string>()(state.story.Value()));
}

struct Saved {
  mn::Snapshot snapshot;
  GameState state;
};

void PlayInLockstep(unsigned seed, long frames) {
  constexpr std::int64_t kLastFrame = 200;
  std::vector<std::uint64_t> expected{0};
  for (Game straight(seed); straight.scheduler.Time().frameCount < kLastFrame;) {
    straight.PlayFrame();
    expected.push_back(straight.state.trace);
  }

  std::mt19937 random(seed);
  std::array<Saved, 6> saves;
  Game game(seed);
  const auto save = [&](Saved& slot) {
    game.scheduler.TakeSnapshot(slot.snapshot);
    slot.state = game.state;
  };
  save(saves[0]);
  while (frames-- > 0) {
    Saved& slot = saves[1 + (random() % (saves.size() - 1))];
    const unsigned choice = game.scheduler.Time().frameCount == kLastFrame ? 0 : random() % 24;
    if (choice < 3) {
      // A guess that turns out wrong, as in rollback netcode.
      game.state.random.discard(1);
      for (unsigned strays = random() % 4; strays > 0; strays--) game.PlayFrame();
      const Saved& target = slot.snapshot && random() % 50 != 0 ? slot : saves[0];
      game.scheduler.Restore(target.snapshot);
      game.state = target.state;
    } else if (choice < 10) {
      save(slot);
    } else if (choice == 10) {
      slot.snapshot = {};
    }
    if (game.scheduler.Time().frameCount == kLastFrame) continue;
    game.PlayFrame();
    REQUIRE(game.state.trace == expected[game.scheduler.Time().frameCount]);
  }
}

}  // namespace

TEST_CASE("a run that rolls back at random is the run that never did") {
  constexpr long kFramesPerSeed = 500;
  const long firstSeed = Setting("MOVENEXT_RANDOM_SEED", 1);
  const long seeds = Setting("MOVENEXT_RANDOM_OPERATIONS", 3000) / kFramesPerSeed;
  for (long seed = firstSeed; seed < firstSeed + seeds; ++seed) {
    CAPTURE(seed);
    PlayInLockstep(static_cast<unsigned>(seed), kFramesPerSeed);
  }
}
