#include <doctest/doctest.h>

#include <map>

#include "lower.hpp"

namespace mn::tool::test {
namespace {

std::map<std::string, std::string> ReasonsOf(const GeneratorSummary& generator) {
  std::map<std::string, std::string> reasons;
  for (const FieldSummary& field : generator.fields) reasons[field.name] = field.reason;
  return reasons;
}

TEST_CASE("an operand before a suspension is held, and a new child is handed over") {
  const Lowered lowered = Lower(R"(
    mn::Routine<int> Ask();
    int Scale(int);
    struct Noisy { ~Noisy(); };
    MN_GENERATOR mn::Routine<> Sum(int& total) {
      Noisy noisy;
      total = Scale(2) + co_await Ask();
    })");
  REQUIRE(lowered.generators.size() == 1);
  CHECK(lowered.generators.front().plan == R"(  argument total: slot
  field noisy: slot, states 1-1
  field value: plain, states 1-1
  body; 1-1 to enter_noisy
    block
      construct noisy:
      gate enter_noisy, destroys noisy; resumes 1
      assign value: `Scale(2)`
      evaluate (AwaitChild current `Ask()`)
      suspend 1
      evaluate `total =` @value `+` (ChildResult current type(result))
)");
}

TEST_CASE("a local becomes a field only when it must") {
  const Lowered lowered = Lower(R"(
    void Keep(int*);
    struct Noisy { ~Noisy(); };
    MN_GENERATOR mn::Enumerator<int> Locals(int used, int unused) {
      int read = used;
      int dead = 2;
      int overwritten = 3;
      int addressed = 4;
      constexpr int constant = 5;
      Noisy destroyed;
      Keep(&addressed);
      { Noisy gone; }
      co_yield dead + overwritten;
      overwritten = constant;
      co_yield read + overwritten;
    })");
  REQUIRE(lowered.generators.size() == 1);
  const std::map<std::string, std::string> expected{{"used", "parameter"},
                                                    {"read", "read after a suspension"},
                                                    {"addressed", "its address may be kept"},
                                                    {"destroyed", "its destructor runs after a suspension"}};
  CHECK(ReasonsOf(lowered.generators[0]) == expected);
}

TEST_CASE("a temporary is kept only if a program could tell") {
  const Lowered lowered = Lower(R"(
    struct Noisy { ~Noisy(); int Get() const; };
    struct Quiet { int n; int Get() const { return n; } };
    MN_GENERATOR mn::Enumerator<int> Kept() { co_yield Noisy().Get(); }
    MN_GENERATOR mn::Enumerator<int> Dropped() { co_yield Quiet{1}.Get(); })");
  REQUIRE(lowered.generators.size() == 2);
  CHECK(lowered.generators[0].fields.size() == 1);
  CHECK(lowered.generators[1].fields.empty());
}

TEST_CASE("states are numbered in source order, and know what follows them") {
  const Lowered lowered = Lower(R"(MN_GENERATOR mn::Enumerator<int> States(int n) {
      while (n-- > 0) co_yield 1;
      co_yield 2;
    })");
  REQUIRE(lowered.generators.size() == 1);
  const std::vector<StateSummary>& states = lowered.generators[0].states;
  REQUIRE(states.size() == 3);
  CHECK(states[0].next == std::vector{1, 2});
  CHECK(states[1].line == 2);
  CHECK(states[1].next == std::vector{1, 2});
  CHECK(states[2].source == "co_yield 2");
  CHECK(states[2].next == std::vector{kFinishedState});
}

TEST_CASE("nesting is lowered up to the limit, and refused past it") {
  const auto chain = [](int depth) {
    std::string source = "MN_GENERATOR mn::Enumerator<int> Deep(int n) { co_yield n";
    for (int level = 0; level < depth; level++) source += " + 1";
    return source + "; }";
  };
  CHECK(Lower(chain(200)).errors.empty());
  const Lowered refused = Lower(chain(2100));
  REQUIRE(refused.errors.size() == 1);
  CHECK(refused.errors[0].find("nest more than 2000") != std::string::npos);
}

}  // namespace
}  // namespace mn::tool::test
