// Starters that lend their locals, and wait for the coroutine, stop it or run frames before those end.
#include <movenext/movenext.hpp>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

using Script = mn::Routine<>;
mn::Scheduler scheduler;

MN_GENERATOR Script Show(const std::string& text) { co_yield nullptr; std::puts(text.c_str()); }
MN_GENERATOR Script Own(std::string text) { co_yield Show(text); }
MN_GENERATOR Script Point(const char* text) { co_yield nullptr; std::puts(text); }
MN_GENERATOR Script Raise(bool& flag) { co_yield nullptr; flag = true; }
MN_GENERATOR Script CopiesFirst(const std::string& text) { const std::string copy = text; co_yield Show(copy); }
MN_GENERATOR Script Ignores(const std::string& /*text*/) { co_return; }
MN_GENERATOR Script Call(std::function<void()> action) { co_yield nullptr; action(); }
Script Copies(const std::string& text) { return Own(text); }

void Play(int frames);
void Again(int frames) { Play(frames - 1); }
void Play(int frames) { if (frames > 0) { Again(frames); scheduler.Tick(0.1); } }
void RunToEnd(Script script) { for (auto handle = scheduler.StartCoroutine(std::move(script)); !handle.IsDone();) Play(1); }

struct Enemy {
  MN_GENERATOR Script Patrol() { co_yield Show(name); }
  void Begin() { owner.StartCoroutine(Patrol()); }
  std::string name = "enemy";
  mn::Owner owner{scheduler};
};
struct Tidy {
  ~Tidy() { handle.Stop(); }
  void Begin() { handle = scheduler.StartCoroutine(Show(name)); }
  std::string name = "never";
  mn::Coroutine<> handle;
};
std::vector<std::unique_ptr<Enemy>> enemies;
std::shared_ptr<Enemy> boss;

void ThroughHelper() { std::string text = "helper"; scheduler.StartCoroutine(Show(text)); Play(2); }
void ThroughRunner() { std::string text = "runner"; RunToEnd(Show(text)); }
void ThroughLambda() { const auto tick = [](auto dt) { scheduler.Tick(dt); }; std::string text = "lambda"; scheduler.StartCoroutine(Show(text)); tick(0.1); }
void ThroughFunction(const std::function<void()>& tick) { std::string text = "function"; scheduler.StartCoroutine(Show(text)); tick(); }
struct Ticker { void operator()() const { Play(1); } };
void ThroughObject() { std::string text = "object"; scheduler.StartCoroutine(Show(text)); std::invoke(Ticker()); }
void EndsProgram() { std::string text = "never"; scheduler.StartCoroutine(Show(text)); std::exit(0); }
void LoopComesRound() {
  std::string text = "loop";
  for (int frame = 0; frame < 2; frame++) {
    scheduler.Tick(0.1);
    if (frame == 0) scheduler.StartCoroutine(Show(text));
  }
}
void ReturnsIfDone() {
  std::string text = "never";
  const auto handle = scheduler.StartCoroutine(Show(text));
  if (handle.IsDone()) return;
  scheduler.StopCoroutine(handle);
}

MN_GENERATOR Script Answer(bool* answer) { co_await Ignores(""); *answer = true; }
bool EndsAtOnce() { bool answer = false; scheduler.StartCoroutine(Answer(&answer)); return answer; }

void LocalScheduler() { mn::Scheduler local; std::string text = "never"; local.StartCoroutine(Show(text)); }
void LocalOwner(std::string text) { mn::Owner owner{scheduler}; owner.StartCoroutine(Show(text)); }
void LocalEntity() { Enemy one; one.Begin(); auto two = std::make_unique<Enemy>(); two->owner.StartCoroutine(two->Patrol()); }
void OwnDestructor() { Tidy tidy; tidy.Begin(); }
void Scoped() { std::string text = "never"; const mn::ScopedCoroutine scoped{scheduler.StartCoroutine(Show(text))}; }
void ScopedLater() { std::string text = "never"; mn::ScopedCoroutine scoped; scoped = scheduler.StartCoroutine(Show(text)); }
void Guarded() { std::string text = "never"; mn::Coroutine<> handle; mn::Finally guard{[&] { handle.Stop(); }}; handle = scheduler.StartCoroutine(Show(text)); }
void MayFail() { std::string text = "never"; try { scheduler.StartCoroutine(Show(text)); } catch (...) { return; } scheduler.StopCoroutine("Show"); }
void Stops() { std::string text = "never"; scheduler.StartCoroutine(Show(text)).Stop(); }
void StopsAll() { std::string text = "never"; scheduler.StartCoroutine(Show(text)); scheduler.StopAllCoroutines(); }
void StopsEach() {
  std::string text = "never";
  std::vector<mn::Coroutine<>> handles{scheduler.StartCoroutine(Show(text))};
  for (const auto& handle : handles) handle.Stop();
}

void LendsNothing(const std::string& outside, bool flag) {
  static const std::string lasting = "static";
  const std::string& alias = outside;
  std::string text = "copied";
  const char* pointer = text.c_str();
  pointer = "repointed";
  scheduler.StartCoroutine(Show(lasting));
  scheduler.StartCoroutine(Show(alias));
  scheduler.StartCoroutine(Own(text));
  scheduler.StartCoroutine(Copies(text));
  scheduler.StartCoroutine(CopiesFirst(text));
  scheduler.StartCoroutine(Ignores(text));
  scheduler.StartCoroutine(Call([text] { std::puts(text.c_str()); }));
  if (flag) pointer = text.c_str(); else scheduler.StartCoroutine(Point(pointer));
  const std::vector<const char*> literals{"literal"};
  for (const char* literal : literals) scheduler.StartCoroutine(Point(literal));
  const auto stateless = []() MN_GENERATOR -> Script { co_yield Own("stateless"); };
  static const auto kept = stateless;
  scheduler.StartCoroutine(kept());
}

void GivesAway() {
  auto enemy = std::make_unique<Enemy>();
  scheduler.StartCoroutine(enemy->Patrol());
  enemies.push_back(std::move(enemy));
  const auto shared = std::make_shared<Enemy>();
  scheduler.StartCoroutine(shared->Patrol());
  boss = shared;
}

MN_GENERATOR Script Parent() {
  { std::string text = "awaited"; co_await mn::StartCoroutine(Show(text)); }
  { std::string text = "named"; const auto handle = mn::StartCoroutine(Show(text)); co_yield nullptr; co_await handle; }
  { std::string text = "group"; const auto handle = mn::StartCoroutine(Show(text)); co_await mn::WhenAll(handle, mn::WaitForFrames(1)); }
  { bool flag = false; mn::StartCoroutine(Raise(flag)); while (!flag) co_yield nullptr; }
  { bool flag = false; mn::StartCoroutine(Raise(flag)); co_yield mn::WaitUntil([&] { return flag; }); }
  { bool flag = false; mn::StartCoroutine(Raise(flag)); co_yield mn::WaitForFrames(2); }
}

int main() {
  ThroughHelper();
  ThroughRunner();
  ThroughLambda();
  ThroughFunction([] { Play(1); });
  ThroughObject();
  LoopComesRound();
  ReturnsIfDone();
  LocalScheduler();
  LocalOwner("never");
  LocalEntity();
  OwnDestructor();
  Scoped();
  ScopedLater();
  Guarded();
  MayFail();
  Stops();
  StopsAll();
  StopsEach();
  const std::string outside = "outside";
  LendsNothing(outside, false);
  GivesAway();
  scheduler.StartCoroutine(Parent());
  if (!EndsAtOnce()) return 1;
  Play(20);
}
