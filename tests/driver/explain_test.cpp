#include "explain/explain.hpp"

#include <doctest/doctest.h>

#include "llvm/Support/JSON.h"

namespace mn::tool {
namespace {

StateSummary State(int number, unsigned line, std::string source, std::vector<int> next) {
  StateSummary state;
  state.number = number;
  state.line = line;
  state.source = std::move(source);
  state.next = std::move(next);
  return state;
}

/// A template's plan, with text that every format has to escape.
GeneratorSummary AwkwardSummary() {
  GeneratorSummary say;
  say.name = "Say";
  say.returnType = "mn::Enumerator<T>";
  say.file = "a.cpp";
  say.line = 3;
  say.states = {State(0, 3, "", {1}), State(1, 12, "co_yield\n\t\"\\&\xE9\"", {1, kFinishedState})};
  say.states[1].copyable = Copyability::Maybe;
  say.states[1].obstacles = {"it depends on T"};
  say.fields = {{"总数", "总数", "T", "a parameter", 0, 1, std::nullopt},
                {"count", "count", "int", "read later", 1, 1, 4}};
  return say;
}

TEST_CASE("text lines up its columns, wide letters included") {
  CHECK(FormatExplanation({AwkwardSummary()}, ExplainFormat::Text) ==
        "a.cpp:3: mn::Enumerator<T> Say, frame size depends on template arguments\n\n"
        "  state  line  next    copy   suspended at\n"
        "  0      3     1       yes    (not started)\n"
        "  1      12    1, end  maybe  co_yield \"\\&\uFFFD\"\n\n"
        "  field  type  bytes  states  kept because\n"
        "  总数   T     ?      0-1     a parameter\n"
        "  count  int   4      1       read later\n\n"
        "  state 1 might not be copied: it depends on T\n");
  CHECK(FormatExplanation({}, ExplainFormat::Text) == "no generators\n");
}

TEST_CASE("JSON reads back, with null for an unknown size") {
  llvm::json::Value json =
      llvm::cantFail(llvm::json::parse(FormatExplanation({AwkwardSummary()}, ExplainFormat::Json)));
  const llvm::json::Object& generator = *json.getAsObject()->getArray("generators")->front().getAsObject();
  CHECK(generator.get("frameSize")->kind() == llvm::json::Value::Null);
  CHECK(generator.getArray("states")->back().getAsObject()->getString("source")->str() ==
        "co_yield\n\t\"\\&\uFFFD\"");
  CHECK(generator.getArray("fields")->back().getAsObject()->getInteger("size").value_or(0) == 4);
}

TEST_CASE("a diagram escapes its labels and keeps two generators apart") {
  const doctest::String dot =
      FormatExplanation({AwkwardSummary(), AwkwardSummary()}, ExplainFormat::Dot).c_str();
  CHECK(dot == doctest::Contains("g0_1 [label=\"state 1, line 12\\nco_yield \\\"\\\\&amp;\uFFFD\\\"\"];"));
  CHECK(dot == doctest::Contains("g1_1 -> g1_end;"));
}

}  // namespace
}  // namespace mn::tool
