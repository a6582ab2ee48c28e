// Enumerating, cloning, snapshots and Describe().
#include <list>
#include <movenext/movenext.hpp>
#include <string>
#include <vector>

#include "growth.hpp"

namespace growth {
namespace {

MN_GENERATOR mn::Enumerator<int> Nest(int depth) {
  if (depth > 0) co_yield mn::ElementsOf(Nest(depth - 1));
  co_yield depth;
}

MN_GENERATOR mn::Enumerator<int> Wrap(mn::Enumerator<int> inner) {
  co_yield mn::ElementsOf(std::move(inner));
}

MN_GENERATOR mn::Enumerable<int> Count(int n) {
  for (int i = 0; i < n; i++) co_yield i;
}

MN_GENERATOR mn::Enumerator<int> Pointers(int n) {
  std::list<int> cells(n, 1);
  std::vector<int*> pointers;
  pointers.reserve(n);
  for (int& cell : cells) pointers.push_back(&cell);
  for (const int* pointer : pointers) co_yield *pointer;
}

template <class Range>
int Length(Range&& range) {
  int length = 0;
  for ([[maybe_unused]] const int element : range) length++;
  return length;
}

MN_GENERATOR mn::Routine<> Sleep(double seconds) { co_yield mn::WaitForSeconds(seconds); }

MN_GENERATOR mn::Routine<> Spell(std::string word) {
  mn::Signal own;
  for (char& letter : word) {
    co_await mn::WhenAny(own, mn::WaitUntil([&] { return letter == '!'; }));
    letter = ' ';
  }
}

MN_GENERATOR mn::Routine<> Dive(int depth) {
  if (depth > 0) co_await Dive(depth - 1);
  co_yield nullptr;
}

void SaveAndRestore(mn::Scheduler& scheduler) {
  const std::size_t count = scheduler.Count();
  const mn::Snapshot snapshot = scheduler.TakeSnapshot();
  scheduler.StopAllCoroutines();
  scheduler.Restore(snapshot);
  Require(scheduler.Count() == count);
}

struct Spark : mn::Behaviour {
  Spark() { StartCoroutine(Sleep(9)); }
};

/// Keeps a snapshot of each of `rounds`, in which all of ten behaviours are replaced, and restores each.
void KeepAll(int rounds) {
  mn::Scene scene;
  std::vector<mn::Snapshot> kept;
  std::vector<Spark*> sparks(10);
  for (int round = 0; round < rounds; round++) {
    for (Spark*& spark : sparks) spark = &scene.Add<Spark>();
    kept.push_back(scene.TakeSnapshot());
    for (Spark* spark : sparks) scene.Destroy(*spark);
  }
  for (mn::Snapshot& snapshot : kept) {
    scene.Restore(std::exchange(snapshot, {}));
    Require(scene.Count() == sparks.size());
  }
}

}  // namespace

std::vector<Operation> CopyingOperations() {
  return {
      {"A pass over an Enumerable", [](int n) { Require(Length(Count(n)) == n); }},
      {"Nested ElementsOf", [](int n) { Require(Length(Nest(n)) == n + 1); }},
      {"ElementsOf round a nest that has started",
       [](int n) {
         mn::Enumerator<int> nest = Count(n + 1).GetEnumerator();
         for (int i = 0; i < n; i++) {
           nest = Wrap(std::move(nest));
           nest.MoveNext();
         }
         Require(Length(nest) == 1);
       }},
      {"Clone and Describe of a nest",
       [](int n) {
         mn::Enumerator<int> nest = Nest(n);
         nest.MoveNext();
         Require(Length(nest.Clone()) == n && nest.Describe().size() > static_cast<std::size_t>(n));
       }},
      {"Clone with pointers into a list",
       [](int n) {
         mn::Enumerator<int> pointers = Pointers(n);
         pointers.MoveNext();
         Require(Length(pointers.Clone()) == n - 1);
       }},
      {"Snapshot and restore of plain frames",
       [](int n) {
         mn::Scheduler scheduler;
         for (int i = 0; i < n; i++) scheduler.StartCoroutine(Sleep(1 + i));
         SaveAndRestore(scheduler);
       }},
      {"Snapshot and restore of strings, signals and locks",
       [](int n) {
         mn::Scheduler scheduler;
         for (int i = 0; i < n; i++)
           scheduler.StartCoroutine(Spell("a word too long to be small"), mn::Lock(std::to_string(i)));
         SaveAndRestore(scheduler);
       }},
      {"Snapshot, restore and Describe of nested routines",
       [](int n) {
         mn::Scheduler scheduler;
         scheduler.StartCoroutine(Dive(n));
         SaveAndRestore(scheduler);
         Require(scheduler.Describe().size() > static_cast<std::size_t>(n));
       }},
      {"Describe of a crowd",
       [](int n) {
         mn::Scheduler scheduler;
         for (int i = 0; i < n; i++) scheduler.StartCoroutine(Spell("word"));
         Require(scheduler.Describe().size() > static_cast<std::size_t>(n));
       }},
      {"Snapshots that are all kept, as behaviours come and go", [](int n) { KeepAll(n / 10); }},
      {"Snapshots of a few, after a crowd has gone",
       [](int n) {
         mn::Scheduler scheduler;
         for (int i = 0; i < n; i++) scheduler.StartCoroutine(Spell("word"));
         scheduler.StopAllCoroutines();
         scheduler.StartCoroutine(Spell("word"));
         std::vector<mn::Snapshot> kept(n / 10);
         for (mn::Snapshot& snapshot : kept) scheduler.TakeSnapshot(snapshot);
         for (const mn::Snapshot& snapshot : kept) scheduler.Restore(snapshot);
         Require(scheduler.Count() == 1);
       }},
  };
}

}  // namespace growth
