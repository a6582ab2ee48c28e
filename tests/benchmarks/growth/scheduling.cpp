// Starting, waiting, pausing and stopping.
#include <deque>
#include <future>
#include <movenext/movenext.hpp>
#include <string>
#include <vector>

#include "growth.hpp"

namespace growth {
namespace {

template <class Wait>
MN_GENERATOR mn::Routine<> Once(Wait wait) {
  co_await wait;
}

mn::Routine<> Sleep(double seconds = 1e6) { return Once(mn::WaitForSeconds(seconds)); }

MN_GENERATOR mn::Routine<> Spin() {
  for (;;) co_yield nullptr;
}

MN_GENERATOR mn::Routine<> Fail() {
  co_yield nullptr;
  throw 1;
}

struct Frame {
  std::int64_t number;
  bool IsDone() const { return mn::Time().frameCount >= number; }
};

template <class Wait>
MN_GENERATOR mn::Routine<> SplitAfter(Wait wait) {
  co_await wait;
  co_await mn::WhenAll(nullptr, Frame{3});
}

MN_GENERATOR mn::Routine<> Nest(int depth) {
  if (depth > 0) co_await Nest(depth - 1);
  if (depth == 0) co_yield nullptr;
}

MN_GENERATOR mn::Routine<> NestGroups(int depth) {
  if (depth > 0) co_await mn::WhenAll(mn::WaitForSeconds(0.1), NestGroups(depth - 1), Frame{2});
}

MN_GENERATOR mn::Routine<> NestRaces(std::deque<mn::Signal>* signals, std::size_t depth) {
  if (depth < signals->size()) {
    co_await mn::WhenAny((*signals)[depth], NestRaces(signals, depth + 1));
  } else {
    co_await Sleep();
  }
}

void Finish(mn::Scheduler& scheduler) {
  for (int frame = 0; frame < 5; frame++) scheduler.Tick(0.25);
  Require(scheduler.Count() == 0);
}

template <class Make>
std::vector<mn::Coroutine<>> StartMany(mn::Scheduler& scheduler, int n, Make make) {
  std::vector<mn::Coroutine<>> handles(n);
  for (int i = 0; i < n; i++) handles[i] = scheduler.StartCoroutine(make(i));
  return handles;
}

template <class Make>
void RunMany(int n, Make make) {
  mn::Scheduler scheduler;
  StartMany(scheduler, n, make);
  Finish(scheduler);
}

void RunOne(mn::Routine<> routine) {
  RunMany(1, [&](int /*i*/) { return std::move(routine); });
}

template <class Make>
std::vector<mn::Routine<>> Branches(int n, Make make) {
  std::vector<mn::Routine<>> branches(n);
  for (int i = 0; i < n; i++) branches[i] = make(i);
  return branches;
}

mn::Routine<> AnyKind(int i) {
  if (i % 3 == 0) return Spin();
  return i % 3 == 1 ? Sleep(1e3 + i) : Once(Frame{1000});
}

struct Link : mn::Behaviour {
  explicit Link(Link* before = nullptr) : previous(before) { StartCoroutine(Spin()); }
  ~Link() override {
    if (previous != nullptr) GetScene().Destroy(*previous);
  }
  Link* previous;
};

void WaitOnSignals(int n, int signalCount) {
  mn::Scheduler scheduler;
  std::deque<mn::Signal> signals(signalCount);
  StartMany(scheduler, n, [&](int i) { return Once<mn::Signal&>(signals[i % signalCount]); });
  scheduler.Tick(0.25);
  scheduler.BeginFrame(0.25);
  for (mn::Signal& signal : signals) signal.Fire();
  scheduler.RunUpdate();
  scheduler.EndFrame();
  Finish(scheduler);
}

}  // namespace

std::vector<Operation> SchedulingOperations() {
  return {
      {"Frame waits", [](int n) { RunMany(n, [](int i) { return Once(mn::WaitForFrames(i % 4)); }); }},
      {"Timers, spread", [](int n) { RunMany(n, [n](int i) { return Sleep(1 - (1.0 * i / n)); }); }},
      {"Timers, tied",
       [](int n) { RunMany(n, [](int /*i*/) { return Once(mn::WaitForSecondsRealtime(1)); }); }},
      {"Fixed-step waits",
       [](int n) { RunMany(n, [](int /*i*/) { return Once(mn::WaitForFixedUpdate()); }); }},
      {"End-of-frame waits",
       [](int n) { RunMany(n, [](int /*i*/) { return Once(mn::WaitForEndOfFrame()); }); }},
      {"Conditions", [](int n) { RunMany(n, [](int i) { return Once(Frame{i % 4}); }); }},
      {"Futures",
       [](int n) { RunMany(n, [](int /*i*/) { return Once(std::async(std::launch::deferred, [] {})); }); }},
      {"Waiters on one signal", [](int n) { WaitOnSignals(n, 1); }},
      {"Waiters on a signal each", [](int n) { WaitOnSignals(n, n); }},
      {"Waiters on one coroutine",
       [](int n) {
         mn::Scheduler scheduler;
         const auto first = scheduler.StartCoroutine(Sleep(0.5));
         StartMany(scheduler, n, [&](int /*i*/) { return Once(first); });
         Finish(scheduler);
       }},
      {"A chain of waiters",
       [](int n) {
         mn::Scheduler scheduler;
         auto last = scheduler.StartCoroutine(Sleep(0.5));
         for (int i = 0; i < n; i++) last = scheduler.StartCoroutine(Once(last));
         Finish(scheduler);
       }},
      {"Failures",
       [](int n) {
         mn::Scheduler scheduler;
         scheduler.OnError([](std::string_view /*name*/, const std::exception_ptr& /*error*/) {});
         const auto handles = StartMany(scheduler, n, [](int /*i*/) { return Fail(); });
         Finish(scheduler);
       }},
      {"Nested routines", [](int n) { RunOne(Nest(n)); }},
      {"Nested WhenAll", [](int n) { RunOne(NestGroups(n)); }},
      {"Nested WhenAny, decided from the inside",
       [](int n) {
         mn::Scheduler scheduler;
         std::deque<mn::Signal> signals(n);
         scheduler.StartCoroutine(NestRaces(&signals, 0));
         while (!signals.empty()) signals.pop_back();
         Finish(scheduler);
       }},
      {"WhenAll whose branches begin groups after a condition",
       [](int n) { RunOne(Once(mn::WhenAll(Branches(n, [](int /*i*/) { return SplitAfter(Frame{1}); })))); }},
      {"WhenAny won by its last branch",
       [](int n) {
         RunOne(Once(mn::WhenAny(Branches(n, [n](int i) { return i == n - 1 ? Sleep(0.5) : AnyKind(i); }))));
       }},
      {"WithTimeout",
       [](int n) { RunMany(n, [](int i) { return Once(mn::WithTimeout(AnyKind(i), 0.5)); }); }},
      {"Stop, by handle",
       [](int n) {
         mn::Scheduler scheduler;
         const auto handles = StartMany(scheduler, n, AnyKind);
         scheduler.Tick(0.25);
         for (const auto& handle : handles) handle.Stop();
         Finish(scheduler);
       }},
      {"Stop by name, and stop all",
       [](int n) {
         mn::Scheduler scheduler;
         StartMany(scheduler, n, AnyKind);
         scheduler.StopCoroutine("Spin");
         scheduler.StopAllCoroutines();
         Finish(scheduler);
       }},
      {"Stop all of a few, after a crowd has gone",
       [](int n) {
         mn::Scheduler scheduler;
         StartMany(scheduler, n, AnyKind);
         for (int i = 0; i < n; i++) {
           scheduler.StartCoroutine(Spin());
           scheduler.StopAllCoroutines();
         }
         Finish(scheduler);
       }},
      {"Frames beside as many sleepers",
       [](int n) {
         mn::Scheduler scheduler;
         StartMany(scheduler, n, [](int i) { return Sleep(1e6 + i); });
         for (int i = 0; i < n; i++) scheduler.Tick(0.01);
         Require(scheduler.Count() == static_cast<std::size_t>(n));
       }},
      {"Pause and resume, by handle, in ByFunction order",
       [](int n) {
         mn::Scheduler scheduler;
         scheduler.SetResumeOrder(mn::ResumeOrder::ByFunction);
         const auto handles = StartMany(scheduler, n, AnyKind);
         scheduler.Tick(0.25);
         for (const auto& handle : handles) handle.Pause();
         scheduler.Tick(0.25);
         for (const auto& handle : handles) handle.Resume();
         scheduler.Tick(0.25);
         Require(handles.back().Status() == mn::Status::Running);
       }},
      {"Owners: make, pause, resume, destroy",
       [](int n) {
         mn::Scheduler scheduler;
         std::deque<mn::Owner> owners;
         for (int i = 0; i < n; i++) owners.emplace_back(scheduler).StartCoroutine(AnyKind(i));
         for (mn::Owner& owner : owners) owner.Pause();
         for (mn::Owner& owner : owners) owner.Resume();
         owners.clear();
         Finish(scheduler);
       }},
      {"A lock's queue, served and then replaced",
       [](int n) {
         mn::Scheduler scheduler;
         for (int i = 0; i < n; i++) scheduler.StartCoroutine(Once(nullptr), mn::Lock("door", 1e6));
         for (int i = 0; i < n / 2; i++) scheduler.Tick(0.01);
         scheduler.StartCoroutine(Sleep(0), mn::Lock::Replace("door"));
         Finish(scheduler);
       }},
      {"A lock each",
       [](int n) {
         mn::Scheduler scheduler;
         for (int i = 0; i < n; i++) scheduler.StartCoroutine(Sleep(0.5), mn::Lock(std::to_string(i)));
         Finish(scheduler);
       }},
      {"Behaviours: add, update, destroy",
       [](int n) {
         mn::Scene scene;
         std::vector<Link*> links(n);
         for (Link*& link : links) link = &scene.Add<Link>();
         scene.Tick(0.25);
         for (Link* link : links) scene.Destroy(*link);
         Finish(scene);
       }},
      {"Behaviours that each destroy a much later one",
       [](int n) {
         mn::Scene scene;
         std::vector<Link*> ships(n);
         for (Link*& ship : ships) ship = &scene.Add<Link>();
         for (Link* ship : ships) ship->previous = &scene.Add<Link>();
         for (Link* ship : ships) scene.Destroy(*ship);
         Finish(scene);
       }},
      {"Behaviours that each destroy the one before",
       [](int n) {
         mn::Scene scene;
         Link* last = nullptr;
         for (int i = 0; i < n; i++) last = &scene.Add<Link>(last);
         scene.Destroy(*last);
         Finish(scene);
       }},
  };
}

}  // namespace growth
