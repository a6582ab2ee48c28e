#include <map>
#include <memory>
#include <movenext/inspect.hpp>
#include <ostream>

#include "checks.hpp"

namespace {

enum class Phase { Calm, Angry };
enum Mood { kGlad };
std::ostream& operator<<(std::ostream& stream, Mood /*mood*/) { return stream << "glad"; }

struct Point {
  int x, y;
  friend std::ostream& operator<<(std::ostream& stream, const Point& point) {
    return stream << '(' << point.x << ", " << point.y << ')';
  }
};

struct Mute {
  operator int() const { return 1; }
};

/// Its operator is declared for every T, and compiles for some.
template <class T>
struct Boxed {
  T value;
};
template <class T>
std::ostream& operator<<(std::ostream& stream, const Boxed<T>& boxed) {
  return stream << '[' << boxed.value << ']';
}

struct Rude {};
std::ostream& operator<<(std::ostream& /*stream*/, const Rude& /*rude*/) { throw std::runtime_error("no"); }

struct Undefined;

template <class T>
MN_GENERATOR mn::Enumerator<int> Hold([[maybe_unused]] T value) {
  co_yield 0;
}

template <class T>
std::string Shown(T value) {
  return mn::Inspect(Hold<T>(static_cast<T&&>(value))).at(0).locals.at(0).value;
}

constexpr int kCountLine = __LINE__ + 2;
MN_GENERATOR mn::Machine<int> Count(int limit) {
  for (int i = 0; i < limit; i++) co_yield i;
}

MN_GENERATOR mn::Enumerator<int> Outer() {
  const std::map<int, std::string> names{{1, "one"}};
  for (const auto& [number, name] : names) {
    for (const int n : Count(3)) co_yield n + number + static_cast<int>(name.size());
  }
}

template <class Wait>
MN_GENERATOR mn::Routine<> Await(Wait wait) {
  co_await wait;
}

MN_GENERATOR mn::Routine<> Race(int laps) {
  co_await mn::WhenAny(Await(mn::WaitForFrames(laps)), mn::WaitForSecondsRealtime(2));
}

MN_GENERATOR mn::Routine<> DescribesItself(std::string& text) {
  co_yield nullptr;
  text = mn::CurrentScheduler().Describe();
}

}  // namespace

TEST_CASE("values are printed where that is safe") {
  CHECK(Shown(-3) == "-3");
  CHECK(Shown(2.5F) == "2.5");
  CHECK(Shown(true) == "true");
  CHECK(Shown('\n') == "'\\n'");
  CHECK(Shown<unsigned char>(200) == "200");
  CHECK(Shown(std::string("say \"hi\"")) == "\"say \\\"hi\\\"\"");
  CHECK(Shown(std::string_view("view")) == "\"view\"");
  CHECK(Shown("literal") == "\"literal\"");
  CHECK(Shown(Phase::Angry) == "1");
  CHECK(Shown(kGlad) == "glad");
  CHECK(Shown<int*>(nullptr) == "nullptr");
  CHECK(Shown(Point{1, 2}) == "(1, 2)");
  CHECK(Shown(Boxed<Point>{{1, 2}}) == "[(1, 2)]");
  CHECK(Shown(std::pair(1, 'a')) == "(1, 'a')");
  CHECK(Shown(Rude()) == "(its operator<< threw)");
  int seven = 7;
  CHECK(Shown<int&>(seven) == "7");
  const char unended[1] = {'x'};
  CHECK(Shown<const char*>(unended).substr(0, 2) == "0x");
}

TEST_CASE("anything else shows its type") {
  CHECK(Shown(Mute()).empty());
  CHECK(Shown(Boxed<Numbers>()).empty());
  CHECK(Shown(std::make_unique<Mute>()).empty());
  int some = 0;
  CHECK(Shown<Undefined&>(reinterpret_cast<Undefined&>(some)).empty());
  CHECK(Hold(Numbers()).Describe().c_str() == doctest::Contains("value = <std::vector<int"));
}

TEST_CASE("a template that holds a machine shows it as one, and not as its generated class") {
  CHECK(mn::Inspect(Hold(Count(1))).at(0).locals.at(0).type == "mn::Machine<int>");
}

TEST_CASE("a generator's stack goes on into those that it holds") {
  const std::vector<mn::FrameInfo> stack = mn::Inspect(Stepped(Outer(), 2));
  REQUIRE(stack.size() == 2);
  CHECK(stack[0].function == "Outer");
  CHECK(stack[0].locals.at(0).name == "names");
  CHECK(stack[0].locals.at(1).value == "(1, \"one\")");
  CHECK(stack[1].function == "Count");
  CHECK(stack[1].depth == 1);
  CHECK(stack[1].line == kCountLine);
  CHECK(stack[1].file.c_str() == doctest::Contains("describe_test.cpp"));
}

TEST_CASE("a machine describes itself in every state") {
  auto machine = Count(1);
  CHECK(machine.Describe().c_str() == doctest::Contains("not started\n  | limit = 1\n"));
  machine.MoveNext();
  CHECK(machine.Describe().c_str() == doctest::Contains("  | limit = 1\n  | i = 0\n"));
  CHECK(mn::Inspect(machine).at(0).state == 1);
  CHECK(mn::Enumerator<int>(machine).Describe() == machine.Describe());
  machine.MoveNext();
  CHECK(machine.Describe().c_str() == doctest::Contains("finished"));
  CHECK(mn::Enumerator<int>().Describe() == "an empty generator\n");
}

TEST_CASE("a coroutine shows each wait with what remains") {
  mn::Scheduler scheduler;
  const mn::Signal signal;
  const auto race = scheduler.StartCoroutine(Race(5), mn::Lock("track"));
  const auto queued = scheduler.StartCoroutine(Race(5), mn::Lock("track", 3));
  const auto paused = scheduler.StartCoroutine(Await(mn::WaitForSeconds(1)));
  scheduler.StartCoroutine(Await(race));
  scheduler.StartCoroutine(Await<const mn::Signal&>(signal));
  scheduler.StartCoroutine(Await(mn::WaitUntil([] { return false; })));
  paused.Pause();
  scheduler.Tick(0.25);

  const std::vector<mn::FrameInfo> stack = mn::Inspect(race).stack;
  REQUIRE(stack.size() == 3);
  CHECK(stack[0].wait == mn::WaitingFor::Any);
  CHECK(stack[1].function == "Await");
  CHECK(stack[1].remaining == 4);
  CHECK(stack[2].depth == 1);
  CHECK(stack[2].wait == mn::WaitingFor::RealtimeSeconds);
  CHECK(stack[2].remaining == 1.75);
  CHECK(queued.Describe().c_str() == doctest::Contains("the lock \"track\", at most 2.75 seconds"));
  CHECK(mn::Inspect(scheduler).at(2).status == mn::Status::Paused);

  const doctest::String all = scheduler.Describe().c_str();
  for (const char* part : {"frame 1, 6 coroutines", "laps = 5", "paused:", "waiting 1 second\n",
                           "the coroutine Race", "a signal", "a condition"}) {
    CHECK(all == doctest::Contains(part));
  }
  race.Stop();
  CHECK(race.Describe() == "stopped\n");
}

TEST_CASE("a coroutine can describe its own scheduler") {
  mn::Scheduler scheduler;
  std::string text;
  scheduler.StartCoroutine(DescribesItself(text));
  scheduler.Tick(0.25);
  CHECK(text.c_str() == doctest::Contains(", running\n"));
}
