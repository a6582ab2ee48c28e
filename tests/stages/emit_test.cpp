#include <doctest/doctest.h>

#include "emit/writer.hpp"
#include "lower.hpp"

namespace mn::tool::test {
namespace {

bool Holds(const std::string& text, const char* part) { return text.find(part) != std::string::npos; }

TEST_CASE("the writer adds a #line only where counting would go wrong") {
  Writer writer(Position{"a.cpp", 10}, 0, "\n");
  for (const Position position :
       {Position{"a.cpp", 10}, {"a.cpp", 11}, {"a.cpp", 11}, {"a.cpp", 5}, {"b\"c.cpp", 6}}) {
    writer.At(position);
    writer.Text("x;");
  }
  CHECK(std::move(writer).Finish() == "x;\nx;x;\n#line 5\nx;\n#line 6 \"b\\\"c.cpp\"\nx;");
}

TEST_CASE("the writer keeps words apart") {
  Writer writer(std::nullopt, 0, "\n");
  for (const char* text : {"else", "current", "(", "1"}) writer.Text(text);
  CHECK(std::move(writer).Finish() == "else current(1");
}

TEST_CASE("a macro is expanded only if an edit must reach inside it") {
  const std::string text = Lower(R"(
    #define TWICE(x) (2 * (x))
    #define OWN member
    struct Holder {
      int member;
      MN_GENERATOR mn::Enumerator<int> Macros(int n) {
        co_yield TWICE(n);  // a comment
        co_yield TWICE(member);
        co_yield OWN;
      }
    };)")
                               .text;
  CHECK(Holds(text, "current = TWICE(n);"));
  CHECK(Holds(text, "// a comment"));
  CHECK(Holds(text, "current = TWICE(self->member);"));
  CHECK(Holds(text, "current = self->member;"));
}

TEST_CASE("a branch of #if that was not lowered cannot be compiled") {
  const std::string text = Lower(R"(MN_GENERATOR mn::Enumerator<int> Branches() {
#ifdef __clang__
    co_yield 1;
#endif
#ifndef __clang__
    co_yield 2;
#endif
  })")
                               .text;
  CHECK(Holds(text, "#else\n#error"));
  CHECK(Holds(text, "#ifndef __clang__\n#error"));
}

}  // namespace
}  // namespace mn::tool::test
