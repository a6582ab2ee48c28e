// The scheduler takes over a child that has just been made. If it never starts, it still ends where the
// temporary would have.
#include <movenext/movenext.hpp>
#include <cstdio>
#include <memory>
#include <string>

struct Note {
  const char* name;
  explicit Note(const char* called) : name(called) {}
  Note(Note&& other) : name(std::exchange(other.name, nullptr)) {}
  ~Note() { if (name != nullptr) std::printf("~%s\n", name); }
};

int Say(const char* text, int value = 0) { std::puts(text); return value; }
void Take(int, int = Say("default")) {}

int number = 1;
class Vault {
  struct Secret { int code; };
 public:
  static MN_GENERATOR mn::Routine<Secret> Open() { co_return Secret{7}; }
};
MN_GENERATOR mn::Routine<> Hold(Note note) { co_yield mn::WaitForSeconds(99); std::puts(note.name); }
MN_GENERATOR mn::Routine<int&> Referred() { co_yield nullptr; co_return number; }
MN_GENERATOR mn::Routine<std::unique_ptr<int>> Boxed() { co_return std::make_unique<int>(3); }

template <class T>
MN_GENERATOR mn::Routine<T> Results() {
  ++co_await Referred();
  auto box = co_await Boxed();
  const double late = co_await mn::WaitForSeconds(0.75);
  co_await mn::WaitForFrames(1);
  Take(Say("written", co_await Referred()));
  co_return T(number + *box + (co_await Vault::Open()).code) + late;
}

mn::Coroutine<> stopped;
MN_GENERATOR mn::Routine<> StopsItself() {
  Note local("local");
  co_yield nullptr;
  stopped.Stop();
  co_await Hold(Note("unstarted"));
}
MN_GENERATOR mn::Routine<> InGroup() { co_await mn::WhenAll(Hold(Note("left")), StopsItself(), Hold(Note("right"))); }

MN_GENERATOR mn::Routine<> Loses(mn::Signal& signal) {
  co_yield nullptr;
  signal.Fire();
  co_yield Hold(Note("loser's child"));
}
MN_GENERATOR mn::Routine<> Races() {
  mn::Signal signal;
  co_await mn::WhenAny(signal, Hold(Note("first loser")), Loses(signal));
  try { co_await mn::Routine<>(); } catch (const mn::InvalidOperation&) { std::puts("empty"); }
}

int main() {
  mn::Scheduler scheduler;
  const auto results = scheduler.StartCoroutine(Results<double>());
  stopped = scheduler.StartCoroutine(InGroup());
  scheduler.StartCoroutine(Races());
  while (scheduler.Count() != 0) scheduler.Tick(0.25);
  std::printf("%g\n", results.Value());
}
