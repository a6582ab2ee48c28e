// Types in an unnamed namespace, local types and closures, through every return type, templates and waits.
#include <movenext/movenext.hpp>
#include <cstdio>
#include <future>
#include <optional>
#include <string>
#include <vector>

namespace {

struct Hit { int damage; std::string by; };
enum class Choice { Fight, Flee };
struct Delay { int left; bool KeepWaiting() { return left-- > 0; } };

MN_GENERATOR mn::Machine<Hit> One(int damage) { Hit hit{damage, "one"}; co_yield hit; }
MN_GENERATOR mn::Enumerable<Hit> Two() { co_yield mn::ElementsOf(One(1)); co_yield Hit{2, "two"}; }
MN_GENERATOR mn::Enumerator<const Hit&> Referred(std::vector<Hit> hits) { co_yield mn::ElementsOf(hits); }
MN_GENERATOR mn::Routine<Choice> Ask() { co_yield Delay{1}; co_return Choice::Flee; }

}  // namespace

template <class T>
MN_GENERATOR mn::Machine<T> Twice(T value) { co_yield value; co_yield value; }

template <class T>
MN_GENERATOR mn::Routine<T> Later(T value) { co_yield nullptr; co_return value; }

template <class T>
MN_GENERATOR mn::Routine<> Pass(T value, void (*show)(const T&)) {
  show(co_await Later(value));
  show(co_await mn::StartCoroutine(Later(value)));
  std::optional<T> timely = co_await mn::WithTimeout(Later(value), 9);
  show(*timely);
}

static MN_GENERATOR mn::Routine<> Waits() {
  struct Own { int asked; bool IsDone() { return ++asked > 1; } };
  const Choice choice = co_await Ask();
  co_await mn::WhenAll(Own{0}, Delay{2}, Ask());
  std::promise<Hit> promise;
  promise.set_value({7, "future"});
  const Hit hit = co_await promise.get_future();
  std::printf("%d %d\n", int(choice), hit.damage);
}

int main() {
  auto one = One(4);
  while (one.MoveNext()) std::printf("%d\n", one.Current().damage);
  one.Dispose();
  for (const Hit& hit : Two()) std::printf("%s\n", hit.by.c_str());
  for (const Hit& hit : Referred({{3, "referred"}})) std::printf("%s\n", hit.by.c_str());

  struct Local { int n; };
  enum { Unnamed = 5 };
  for (Local local : Twice(Local{6})) std::printf("%d\n", local.n);
  for (auto unnamed : Twice(Unnamed)) std::printf("%d\n", int(unnamed));
  for (auto closure : Twice([] { return 8; })) std::printf("%d\n", closure());
  auto local = [](int n) MN_GENERATOR -> mn::Routine<Local> { co_return co_await Later(Local{n}); };

  mn::Scheduler scheduler;
  const auto result = scheduler.StartCoroutine(local(9));
  scheduler.StartCoroutine(Pass<Local>({10}, [](const Local& shown) { std::printf("%d\n", shown.n); }));
  scheduler.StartCoroutine(Waits());
  while (scheduler.Count() != 0) scheduler.Tick(0.1);
  std::printf("%d\n", result.Value().n);
}
