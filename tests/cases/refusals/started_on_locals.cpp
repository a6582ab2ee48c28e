// Each way of lending a local to a coroutine, and of leaving its scope with the coroutine still running.
#include <movenext/movenext.hpp>
#include <cstdio>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

using Script = mn::Routine<>;
mn::Scheduler scheduler;
void PlaySound();

MN_GENERATOR Script Show(const std::string& text) { co_yield nullptr; std::puts(text.c_str()); }
MN_GENERATOR Script Point(const char* text) { co_yield nullptr; std::puts(text); }
MN_GENERATOR Script View(std::string_view text) { co_yield nullptr; std::putchar(text[0]); }
MN_GENERATOR Script Count(int& count) { co_yield nullptr; count++; }
MN_GENERATOR Script Erased(std::function<void()> action) { co_yield nullptr; action(); }
MN_GENERATOR Script Then(Script first) { co_await first; }
MN_GENERATOR Script Idle() { co_yield nullptr; }
template <class T> MN_GENERATOR Script Keep(T value) { co_yield nullptr; (void)value; }
template <class T> MN_GENERATOR Script Wait(T wait) { co_await wait; }
template <class... T> MN_GENERATOR Script Forwarded(T&&... values) { co_yield nullptr; ((void)values, ...); }
MN_GENERATOR Script CopiesFirst(const std::string& text) { const std::string copy = text; co_yield Show(copy); }

struct Enemy {
  MN_GENERATOR Script Patrol() { co_yield nullptr; steps++; }
  const std::string& Name() const { return name; }
  void Begin() { scheduler.StartCoroutine(Patrol()); }
  int steps = 0;
  std::string name;
};
struct Eager {
  Eager() { scheduler.StartCoroutine(Count(count)); }
  int count = 0;
};
struct Owned {
  MN_GENERATOR Script Patrol() { co_yield nullptr; steps++; }
  int steps = 0;
  mn::Owner owner{scheduler};
};
struct Context { int* count; };

void Forms(std::string parameter) {
  std::string text;
  char buffer[8] = "";
  int count = 0;
  std::vector<int> counts(2);
  Enemy enemy;
  auto boxed = std::make_unique<Enemy>();
  auto shared = std::make_shared<Enemy>();
  const std::string& alias = text;
  const std::string& extended = std::string("kept");
  const std::string_view view = text;
  int* pointer = &count;
  scheduler.StartCoroutine(Show(parameter));  // error: outlives the local 'parameter'
  scheduler.StartCoroutine(Show(alias));  // error: outlives the local 'text'
  scheduler.StartCoroutine(Show(extended));  // error: outlives the local 'extended'
  scheduler.StartCoroutine(Point(text.c_str()));  // error: 'text'
  scheduler.StartCoroutine(Point(buffer + 1));  // error: 'buffer'
  scheduler.StartCoroutine(View(text));  // error: 'text'
  scheduler.StartCoroutine(View(view.substr(1)));  // error: 'text'
  scheduler.StartCoroutine(Count(*pointer));  // error: 'count'
  scheduler.StartCoroutine(Count(counts[1]));  // error: 'counts'
  scheduler.StartCoroutine(Keep(counts.begin()));  // error: 'counts'
  scheduler.StartCoroutine(Keep(std::ref(count)));  // error: 'count'
  scheduler.StartCoroutine(Count(std::ref(count)));  // error: 'count'
  scheduler.StartCoroutine(Keep(Context{&count}));  // error: 'count'
  scheduler.StartCoroutine(Keep(std::vector<int*>{&count}));  // error: 'count'
  scheduler.StartCoroutine(Keep([&] { count++; }));  // error: 'count'
  scheduler.StartCoroutine(Erased([pointer] { ++*pointer; }));  // error: 'count'
  scheduler.StartCoroutine(Wait(mn::WaitUntil([&] { return count > 0; })));  // error: 'count'
  scheduler.StartCoroutine(Forwarded(count));  // error: 'count'
  scheduler.StartCoroutine(enemy.Patrol());  // error: 'enemy'
  scheduler.StartCoroutine(Show(enemy.Name()));  // error: 'enemy'
  scheduler.StartCoroutine(boxed->Patrol());  // error: 'boxed'
  scheduler.StartCoroutine(shared->Patrol());  // error: 'shared'
  scheduler.StartCoroutine(Then(Show(text)));  // error: 'text'
  scheduler.StartCoroutine(Wait(mn::WhenAll(Idle(), Show(text))));  // error: 'text'
  scheduler.StartCoroutine(CopiesFirst(text), mn::Lock("late"));  // error: 'text'
  for (int& each : counts) scheduler.StartCoroutine(Count(each));  // error: 'counts'
  auto [first, second] = std::pair<int, int>(1, 2);
  scheduler.StartCoroutine(Count(first));  // error: outlives
}

Script Alias(const std::string& text) { return Show(text); }
void Launch(Script script) { scheduler.StartCoroutine(std::move(script)); }
void Announce(const std::string& text) { Launch(Show(text)); }
Script Returned(std::string text) { return Show(text); }  // error: generator outlives the local 'text'

void Indirect(bool flag) {
  std::string text;
  Script named = Show(text);
  scheduler.StartCoroutine(std::move(named));  // error: 'text'
  Script assigned;
  if (flag) assigned = Show(text); else assigned = Idle();
  scheduler.StartCoroutine(std::move(assigned));  // error: 'text'
  std::vector<Script> scripts;
  scripts.push_back(Show(text));
  scheduler.StartCoroutine(Wait(mn::WhenAll(std::move(scripts))));  // error: 'text'
  scheduler.StartCoroutine(Alias(text));  // error: 'text'
  Launch(Show(text));  // error: 'text'
  Announce(text);  // error: 'text'
  Announce("a temporary");  // error: temporary
  const auto launch = [&] { scheduler.StartCoroutine(Show(text)); };
  launch();  // error: 'text'
  auto closure = [&]() MN_GENERATOR -> Script { co_yield Show(text); };
  scheduler.StartCoroutine(closure());  // error: closure 'closure'.*capture nothing
  const std::function<Script()> erased = [flag]() MN_GENERATOR -> Script { co_yield mn::WaitForFrames(flag); };
  scheduler.StartCoroutine(erased());  // error: closure 'erased'
  const auto pointer = &Show;
  scheduler.StartCoroutine(pointer(text));  // error: 'text'
  Enemy enemy;
  enemy.Begin();  // error: 'enemy'
  Eager eager;  // error: 'eager'
}

void NotItsOwner() {
  mn::Scheduler unrelated;
  Owned entity;
  scheduler.StartCoroutine(entity.Patrol());  // error: 'entity'
}

void TicksTooLate() {
  mn::Scheduler local;
  for (int count = 0; count < 3; count++) local.StartCoroutine(Count(count));  // error: 'count'
  Script script;
  {
    int count = 0;
    script = Count(count);
  }
  local.StartCoroutine(std::move(script));  // error: 'count'
  local.Tick(1);
}

void TicksTooSoon() {
  int count = 0;
  scheduler.Tick(1);
  scheduler.StartCoroutine(Count(count));  // error: 'count'
  std::puts("started");
}

void OtherBranch(bool flag) {
  int count = 0;
  if (flag) scheduler.StartCoroutine(Count(count));  // error: 'count'
  else scheduler.Tick(1);
}

void ReturnsEarly(bool flag) {
  int count = 0;
  const auto handle = scheduler.StartCoroutine(Count(count));  // error: 'count'
  if (flag) return;
  handle.Stop();
}

mn::Coroutine<> ReturnsHandle() {
  int count = 0;
  return scheduler.StartCoroutine(Count(count));  // error: 'count'
}

struct Chest : mn::Behaviour {
  void Open() {
    int count = 0;
    running = StartCoroutine(Count(count));  // error: 'count'
  }
  void Close() {
    int count = 0;
    StartCoroutine(Count(count));  // error: 'count'
    PlaySound();
  }
  mn::ScopedCoroutine running;
};

MN_GENERATOR Script Parent(int count) {
  const auto other = mn::StartCoroutine(Idle());
  mn::StartCoroutine(Count(count));  // error: 'count'
  co_yield nullptr;
  co_await other;
}

MN_GENERATOR Script Slow(int& count) { co_await mn::WaitForSeconds(2); count++; }
MN_GENERATOR Script Endless(int& count) { while (true) { co_yield nullptr; count++; } }
MN_GENERATOR Script WaitsTooLittle(double seconds) {
  int count = 0;
  mn::StartCoroutine(Endless(count));  // error: 'count'
  co_yield mn::WaitForSeconds(seconds);
  mn::StartCoroutine(Slow(count));  // error: 'count'
  co_yield mn::WaitForSeconds(1);
  std::printf("%d", count);
}

template <class T> void Template() {
  T count{};
  scheduler.StartCoroutine(Count(count));  // error: 'count'
}
template void Template<int>();

auto lambda = [](int count) { scheduler.StartCoroutine(Count(count)); };  // error: 'count'
