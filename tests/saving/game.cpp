// The saves in format1/ were written from these scripts, so a change here must leave their suspensions alone.
#include "game.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <random>
#include <stdexcept>
#include <variant>

namespace {

enum class Mood : std::uint8_t { Calm, Wary, Angry };

struct Satchel {
  Mood mood = Mood::Calm;
  std::map<std::string, unsigned> goods;
  std::optional<float> weight;
  std::variant<unsigned, std::string> token;
  std::unique_ptr<Satchel> inner;
  std::minstd_rand dice{};
};

struct Coin {
  Game& game;
  unsigned asked;
  bool KeepWaiting() {
    game.Bump(asked);
    game.Meddle();
    return game.Pick(3) != 0;
  }
};

std::uint64_t Micro(double seconds) {
  return seconds >= 0 && seconds < 1e9 ? static_cast<std::uint64_t>(1e6 * seconds) : 0;
}

mn::Routine<unsigned> Wander(Game& game, unsigned depth, unsigned& lent);

MN_GENERATOR MN_SAVEABLE mn::Enumerator<unsigned> Bumps(Game& game, unsigned& lent) {
  for (unsigned i = 0; i < 2; i++) {
    game.Bump(lent);
    co_yield i;
  }
}

MN_GENERATOR MN_SAVEABLE mn::Routine<unsigned> Plain(Game& game, unsigned& lent) {
  for (unsigned left = game.Pick(6); left > 0; left--) {
    co_yield nullptr;
    game.Bump(lent);
  }
  co_return game.Pick(100);
}

MN_GENERATOR MN_SAVEABLE mn::Routine<std::string> Tell(Game& game) {
  std::string story(game.Pick(30), 'a');
  for (char& letter : story) {
    if (game.Pick(8) == 0) co_yield nullptr;
    if (game.followsPointers) letter = static_cast<char>('a' + game.Pick(26));
  }
  co_return story;
}

MN_GENERATOR MN_SAVEABLE mn::Routine<> Carry(Game& game) {
  Satchel satchel{
      static_cast<Mood>(game.Pick(3)), {{"ale", 1}, {"rope", 2}}, {}, {}, std::make_unique<Satchel>()};
  satchel.inner->token = "a token that is too long for a short string";
  unsigned* rope = &satchel.goods["rope"];
  const char* motto = "onward";
  satchel.dice.discard(game.Pick(9));
  co_yield mn::WaitForFrames(2);
  game.Record(satchel.dice());
  if (rope != nullptr) game.Bump(*rope);
  game.Record(satchel.goods["rope"] + static_cast<unsigned>(satchel.mood) +
              (satchel.inner ? satchel.inner->token.index() : 0));
  if (game.followsPointers) game.Record(motto);
}

MN_GENERATOR MN_SAVEABLE mn::Routine<> Listen(Game& game, const mn::Signal& signal) {
  co_yield signal;
  game.Record(5);
}

MN_GENERATOR MN_SAVEABLE mn::Routine<> WithHelpers(Game& game) {
  std::array<unsigned, 2> cells{1, 2};
  mn::Signal done;
  const mn::ScopedCoroutine listener = mn::StartCoroutine(Listen(game, done));
  const mn::ScopedCoroutine helper = mn::StartCoroutine(Plain(game, cells[1]));
  for (const unsigned bump : Bumps(game, cells[0])) {
    co_yield mn::WaitForFrames(game.Pick(3));
    game.Record(bump + cells[0] + cells[1]);
  }
  if (game.Pick(2) == 0) done.Fire();
  std::vector<Coin> coins(2, Coin{game, 0});
  co_await mn::WhenAll(coins);
  for (const Coin& coin : coins) game.Record(coin.asked);
}

MN_GENERATOR MN_SAVEABLE mn::Routine<> WaitAnyhow(Game& game, unsigned depth, unsigned& lent) {
  const mn::Coroutine<unsigned> other = game.AnyHandle();
  const double seconds = 0.01 * game.Pick(9);
  switch (game.Pick(depth > 0 ? 18 : 13)) {
    case 0: co_yield mn::WaitForFrames(game.Pick(4)); break;
    case 1: game.Record(Micro(co_await mn::WaitForSeconds(seconds))); break;
    case 2: co_yield mn::WaitForSecondsRealtime(seconds); break;
    case 3: co_yield mn::WaitForFixedUpdate(); break;
    case 4: co_yield mn::WaitForEndOfFrame(); break;
    case 5: co_yield Coin{game, 0}; break;
    case 6: co_yield game.AnySignal(); break;
    case 7: game.Record(co_await other); break;
    case 8: co_await mn::WaitUntil([&] { return game.Bump(lent), game.Pick(3) == 0; }); break;
    case 9: co_yield Carry(game); break;
    case 10: game.Record(co_await Plain(game, lent)); break;
    case 11: game.Record(co_await Tell(game)); break;
    case 12: co_await WithHelpers(game); break;
    case 13: co_yield Wander(game, depth / 2, lent); break;
    case 14: co_yield mn::WhenAll(Wander(game, depth / 2, lent), Coin{game, 0}, Plain(game, lent)); break;
    case 15: game.Record(co_await mn::WhenAny(other, Wander(game, depth / 2, lent))); break;
    case 16:
      game.Record(co_await mn::WhenAny(Wander(game, depth / 2, lent), Tell(game), game.AnySignal(),
                                       mn::WhenAll(mn::WaitForSeconds(seconds), mn::WaitForFixedUpdate())));
      break;
    default:
      game.Record((co_await mn::WithTimeout(Wander(game, depth / 2, lent), seconds)).value_or(0));
      break;
  }
  game.Meddle();
}

MN_GENERATOR MN_SAVEABLE mn::Routine<> PlayAnyhow(Game& game, unsigned depth, unsigned& lent) {
  const double seconds = 0.01 * game.Pick(9);
  switch (game.Pick(depth > 0 ? 9 : 7)) {
    case 0:
      while (game.Pick(4) != 0) game.Record(co_await game.AnyEvent());
      break;
    case 1:
      while (game.Pick(4) != 0) {
        mn::Event<std::string>& first = game.AnyEvent();
        game.Record((co_await mn::Race(first, game.AnyEvent(), mn::WaitForFrames(4))).index());
      }
      break;
    case 2: co_await mn::Tween(seconds, [&](double t) { game.Record(Micro(t)); }, mn::ease::OutQuad); break;
    case 3: {
      const mn::ScopedPause entity{game.AnyEntity()};
      const mn::ScopedPause coroutine{game.AnyHandle()};
      co_yield mn::WaitForSecondsRealtime(seconds);
      break;
    }
    case 4: game.Record(co_await mn::StartCoroutine(Tell(game))); break;
    case 5:
      game.Record(std::get<1>(co_await mn::WhenAll(mn::WithTimeout(game.AnyEvent(), seconds), Tell(game))));
      break;
    case 6:
      for (mn::Event<std::string>& event = game.AnyEvent(); game.Pick(8) != 0; game.Record(6))
        co_yield mn::WhenAny(event, mn::WaitForFrames(9));
      break;
    case 7:
      game.Record((co_await mn::CancelIf(Wander(game, depth / 2, lent), [&] {
                    return game.Pick(9) == 0;
                  })).value_or(0));
      break;
    default: game.Record(std::get<0>(co_await mn::WhenAll(Tell(game), Wander(game, depth / 2, lent)))); break;
  }
  game.Record(Micro(mn::Time().time));
}

MN_GENERATOR MN_SAVEABLE mn::Routine<unsigned> Wander(Game& game, unsigned depth, unsigned& lent) {
  std::vector<unsigned> cells(game.Pick(4), 1);
  unsigned steps = 0;
  const mn::Finally guard{[&] { game.Bump(steps); }};
  for (unsigned& cell : cells) {
    try {
      unsigned& passed = game.Pick(2) == 0 ? cell : steps;
      co_await (game.Pick(3) != 0 ? WaitAnyhow : PlayAnyhow)(game, std::min(depth, 2U), passed);
    } catch (const std::exception& error) {
      game.Record(error.what());
      if (game.Pick(2) == 0) throw;
    }
    for (unsigned* counter : {&lent, &cell, &steps}) game.Bump(*counter);
  }
  if (game.Pick(16) == 0) throw std::runtime_error("chaos");
  co_return steps;
}

}  // namespace

Game::Game(const GameState& given) : state(given) {
  for (auto& owner : owners_) owner = std::make_unique<mn::Owner>(scheduler);
  names.Add("game", *this);
  scheduler.OnError([this](const mn::ErrorInfo& info) {
    Record(info.function.size() + info.owner.size());
    Meddle();
  });
}

Game::~Game() {
  isOver_ = true;
  scheduler.StopAllCoroutines();
}

unsigned Game::Pick(unsigned choices) {
  state.dice = (state.dice * 6364136223846793005U) + 1442695040888963407U;
  return static_cast<unsigned>(state.dice >> 40U) % choices;
}

void Game::Record(const std::string& text) {
  for (const char letter : text) Record(static_cast<unsigned char>(letter));
}

void Game::Bump(unsigned& counter) {
  if (followsPointers) Record(++counter);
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
      default:
        for (unsigned left = 1 + Pick(4); left > 0; left--) AnyEvent().Fire(std::string(Pick(40), 'x'));
    }
  } catch (const mn::InvalidOperation&) {
    Record(3);
  }
}

template <class Owner>
void Game::StartOn(Owner&& owner) {
  const char* const id = Pick(2) == 0 ? "left" : "right";
  mn::Coroutine<unsigned> started;
  switch (Pick(8)) {
    case 0: started = owner.StartCoroutine(Wander(*this, 2, outside_), mn::Lock::Replace(id)); break;
    case 1: started = owner.StartCoroutine(Wander(*this, 2, outside_), mn::Lock(id, 0.05 * Pick(4))); break;
    case 2: started = owner.StartCoroutine(Plain(*this, outside_)); break;
    case 3: story_ = owner.StartCoroutine(Tell(*this)); break;
    default: started = owner.StartCoroutine(Wander(*this, 2, outside_)); break;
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
  outside_ = 0;
  for (int i = 0; i < 3; i++) Start();
  Meddle();
  MeddleWithGameplay();
  if (Pick(16) == 0) Record(AnyHandle().FastForward(0.5) ? 1 : 0);
  scheduler.Tick(0.01 * Pick(4));
  // So that a save has values and signals that are yet to be received.
  Meddle();
  MeddleWithGameplay();
  for (const mn::OwnerId id : state.ids)
    Record(id.Value() + scheduler[id].Name().size() + (scheduler[id].IsPaused() ? 1 : 0));
  Record(scheduler.Count());
  Record(Micro(scheduler.Time().time + scheduler.Time().fixedTime));
  for (const mn::Coroutine<unsigned>& handle : handles_)
    Record(handle.Status() == mn::Status::Done ? handle.Value() : static_cast<unsigned>(handle.Status()));
  if (story_.Status() == mn::Status::Done) Record(story_.Value());
}
