#include <doctest/doctest.h>

#include <memory>
#include <movenext/movenext.hpp>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

namespace {

using Numbers = std::vector<int>;

template <class Generator>
Numbers Rest(Generator&& generator) {
  Numbers numbers;
  for (const int number : generator) numbers.push_back(number);
  return numbers;
}

MN_GENERATOR mn::Enumerator<int> UpTo(int last) {
  for (int n = 1; n <= last; n++) co_yield n;
}

MN_GENERATOR mn::Machine<int> InlineUpTo(int last) {
  for (int n = 1; n <= last; n++) co_yield n;
}

MN_GENERATOR mn::Enumerator<int> Logged(std::string& log) {
  log += "start ";
  const mn::Finally outer{[&] { log += "outer "; }};
  const mn::Finally inner{[&] { log += "inner "; }};
  co_yield 1;
  throw std::runtime_error("thrown");
}

MN_GENERATOR mn::Enumerator<int> Nested(int depth) {
  if (depth == 0) {
    co_yield 7;
    co_yield 8;
  } else {
    co_yield mn::ElementsOf(Nested(depth - 1));
  }
}

struct HandWritten {
  int* disposals = nullptr;
  int value = 0;

  bool MoveNext() { return ++value <= 2; }
  int Current() const { return value; }
  void Reset() { value = 0; }
  void Dispose() const { ++*disposals; }
};

}  // namespace

TEST_CASE("Current() needs a MoveNext() that returned true") {
  const auto check = [](auto generator) {
    CHECK_THROWS_AS(generator.Current(), mn::InvalidOperation);
    REQUIRE(generator.MoveNext());
    CHECK(generator.Current() == 1);
    CHECK_FALSE(generator.MoveNext());
    CHECK_THROWS_AS(generator.Current(), mn::InvalidOperation);
    CHECK_FALSE(generator.MoveNext());
    CHECK_THROWS_AS(generator.Reset(), mn::NotSupported);
  };
  check(UpTo(1));
  check(InlineUpTo(1));
  check(mn::Enumerator<int>(InlineUpTo(1)));
}

TEST_CASE("creation runs nothing, and Dispose() destroys the locals once, innermost first") {
  std::string log;
  mn::Enumerator<int> generator = Logged(log);
  CHECK(log.empty());
  REQUIRE(generator.MoveNext());
  generator.Dispose();
  generator.Dispose();
  CHECK(log == "start inner outer ");
  CHECK_FALSE(generator.MoveNext());
}

TEST_CASE("an exception leaves through MoveNext() and ends the generator") {
  std::string log;
  mn::Enumerator<int> generator = Logged(log);
  REQUIRE(generator.MoveNext());
  CHECK_THROWS_WITH(generator.MoveNext(), "thrown");
  CHECK(log == "start inner outer ");
  CHECK_FALSE(generator.MoveNext());
}

TEST_CASE("a body cannot step or dispose itself") {
  mn::Enumerator<int> generator;
  const auto body = [&generator](bool disposes) MN_GENERATOR -> mn::Enumerator<int> {
    if (disposes) generator.Dispose();
    co_yield generator.MoveNext();
  };
  for (const bool disposes : {false, true}) {
    generator = body(disposes);
    CHECK_THROWS_AS(generator.MoveNext(), mn::InvalidOperation);
  }
}

TEST_CASE("a range is what is still to come, and leaving it does not dispose") {
  auto machine = InlineUpTo(4);
  for (const int number : machine) {
    if (number == 2) break;
  }
  CHECK(Rest(machine) == Numbers{3, 4});
}

TEST_CASE("a move-only value can be taken out") {
  const auto owners = []() MN_GENERATOR -> mn::Enumerator<std::unique_ptr<int>> {
    co_yield std::make_unique<int>(5);
  };
  auto generator = owners();
  REQUIRE(generator.MoveNext());
  const std::unique_ptr<int> taken = std::move(generator.Current());
  CHECK_FALSE(generator.MoveNext());
  CHECK(*taken == 5);
}

TEST_CASE("a hand-written object gets Reset() and one Dispose()") {
  int disposals = 0;
  {
    mn::Enumerator<int> generator = HandWritten{&disposals};
    CHECK(Rest(generator) == Numbers{1, 2});
    generator.Reset();
    CHECK(Rest(generator) == Numbers{1, 2});
    generator.Dispose();
  }
  CHECK(disposals == 1);
}

TEST_CASE("deep nesting uses no native stack, whether it ends or is abandoned") {
  constexpr int kDepth = 200000;
  CHECK(Rest(Nested(kDepth)) == Numbers{7, 8});
  mn::Enumerator<int> abandoned = Nested(kDepth);
  REQUIRE(abandoned.MoveNext());
  CHECK(abandoned.Current() == 7);
}

TEST_CASE("a generator outlives the thread that made it") {
  mn::Enumerator<int> generator;
  std::thread([&generator] {
    generator = UpTo(3);
    generator.MoveNext();
  }).join();
  CHECK(Rest(generator) == Numbers{2, 3});
}

namespace {

/// How many of the calls that a running generator must refuse are refused.
template <class T>
int RefusalsOf(mn::Enumerator<T>& running) {
  int refusals = 0;
  const auto attempt = [&](auto call) {
    try {
      call();
    } catch (const mn::InvalidOperation&) {
      refusals++;
    }
  };
  attempt([&] { running.MoveNext(); });
  attempt([&] { running.Dispose(); });
  attempt([&] { running.Current(); });
  return refusals;
}

MN_GENERATOR mn::Enumerator<int> Meddle(mn::Enumerator<int>& root, int depth) {
  co_yield RefusalsOf(root);
  if (depth > 0) co_yield mn::ElementsOf(Meddle(root, depth - 1));
  co_yield RefusalsOf(root);
}

/// Runs its deleter when the next resume destroys it.
using LastWords = std::shared_ptr<void>;

MN_GENERATOR mn::Enumerator<LastWords> Whisper(mn::Enumerator<LastWords>& root, int& refusals, int depth) {
  if (depth > 0) co_yield mn::ElementsOf(Whisper(root, refusals, depth - 1));
  LastWords words(nullptr, [&](void* /*nothing*/) { refusals += RefusalsOf(root); });
  co_yield std::move(words);
}

}  // namespace

TEST_CASE("a root refuses to be stepped, disposed of or read while any child of it runs") {
  mn::Enumerator<int> root;
  root = Meddle(root, 2);
  CHECK(std::vector<int>(root.begin(), root.end()) == std::vector<int>(6, 3));
}

TEST_CASE("it does so while the value that it last yielded is being destroyed") {
  int refusals = 0;
  mn::Enumerator<LastWords> root;
  root = Whisper(root, refusals, 1);
  while (root.MoveNext()) {
  }
  CHECK(refusals == 6);
}
