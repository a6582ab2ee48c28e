// The stages between the lowering's edits and the bytes on disk.
#include <doctest/doctest.h>

#include "driver/depfile.hpp"
#include "driver/edits.hpp"
#include "driver/encoding.hpp"
#include "driver/failure.hpp"
#include "driver/mirror.hpp"
#include "driver/raw_source.hpp"

namespace mn::tool {
namespace {

SourceFile MakeFile(const std::string& name, const std::string& text) {
  SourceFile file;
  file.name = name;
  file.path = "/absent/" + name;
  file.text = text;
  return file;
}

/// The operands, with a bar after each.
std::string MentionsIn(const std::string& text) {
  std::string operands;
  for (const FileMention& mention : FindFileMentions(text)) {
    operands += text.substr(mention.operand.begin, mention.operand.end - mention.operand.begin) + "|";
  }
  return operands;
}

TEST_CASE("mentions of files are found in directives alone") {
  CHECK(MentionsIn("#include <a//b> // c\r\n  # /**/ include \"c\\\"\n#include F(x, y) /**/") ==
        "<a//b>|\"c\\\"|F(x, y)|");
  CHECK(MentionsIn("#if __has_include(\"a\") || __has_include(<b>)\n#endif") == "\"a\"|<b>|");
  CHECK(MentionsIn("// #include \"a\"\nR\"(\n#include \"b\"\n)\";\n#define X \\\n#include \"c\"\n#\n#")
            .empty());
}

TEST_CASE("the mark counts only in code") {
  CHECK(PlainlyHoldsMark("#define A\nint n = 1'000; MN_GENERATOR"));
  CHECK_FALSE(PlainlyHoldsMark("#ifdef MN_GENERATOR\n\"MN_GENERATOR\" MN_GENERATORS // MN_GENERATOR"));
}

TEST_CASE("edits apply in order of place, and includes move with the text") {
  Unit unit{{MakeFile("a.cpp", "one two\n#include <b>")}};
  SourceFile& file = unit.files[0];
  file.includes = {{8, 0}};
  file.inclusions = {{{}, {{{4, 7}, "2"}, {{0, 3}, "1"}, {{4, 4}, "("}, {{4, 4}, "["}}}};
  CHECK(ApplyEditsToUnit(unit));
  CHECK(file.text == "1 ([2\n#include <b>");
  CHECK(file.includes[0].hashOffset == 6);

  file.inclusions = {{{}, {{{5, 18}, ""}}}};
  CHECK_FALSE(ApplyEditsToUnit(unit));
}

TEST_CASE("two inclusions must agree wherever both saw the text") {
  SourceFile file = MakeFile("a.hpp", "one\ntwo\n");
  const Inclusion edited{{}, {{{4, 7}, "2"}}};
  file.inclusions = {edited, edited, {{{0, 8}}, {}}};
  CHECK(MergeInclusions(file).size() == 1);
  file.inclusions = {edited, {}};
  CHECK_THROWS_WITH_AS(MergeInclusions(file), doctest::Contains("a.hpp:2:1: error:"), SourceError);
  file.inclusions = {edited, {{}, {{{4, 7}, "II"}}}};
  CHECK_THROWS_AS(MergeInclusions(file), SourceError);
}

TEST_CASE("a lowered header and its includers are copied, and the rest is pointed at") {
  Unit unit{{MakeFile("a.cpp", "\xEF\xBB\xBF#include <b.hpp>\n#include \"d.hpp\"\n#include <d.hpp>\n"),
             MakeFile("b.hpp", "#include NAME(\\\nc)\n"), MakeFile("x/B.hpp", "lowered"),
             MakeFile("d.hpp", "")}};
  unit.files[0].includes = {{3, 1}, {20, 3}, {37, 3}};
  unit.files[1].includes = {{0, 2}};
  unit.files[2].isLowered = true;
  const Mirror mirror = MirrorUnit(unit, {}, "out/o.cpp", true);
  CHECK(mirror.source ==
        "\xEF\xBB\xBF#line 1 \"a.cpp\"\n#include \"o.cpp.headers/b.hpp\"\n#include \"/absent/d.hpp\"\n"
        "#include <d.hpp>\n");
  REQUIRE(mirror.headers.size() == 2);
  CHECK(mirror.headers[0].text == "#line 1 \"b.hpp\"\n#include \"B-2.hpp\"\\\n\n");
  CHECK(mirror.headers[1].name == "B-2.hpp");
  CHECK_THROWS_AS(MirrorUnit(unit, {}, "out/\"o\".cpp", true), SourceError);
}

TEST_CASE("a name in #line is escaped") {
  CHECK(LeadingLineDirective("a\"b\\c\n1?\?/") == "#line 1 \"a\\\"b\\\\c\\0121\\?\\?/\"\n");
}

TEST_CASE("a depfile is escaped, and survives a deleted header") {
  CHECK(FormatDepfile("o ut", {"a#$.cpp", "b\\ c:.h"}) ==
        "o\\ ut: \\\n  a\\#$$.cpp \\\n  b\\\\\\ c\\:.h\nb\\\\\\ c\\:.h:\n");
  CHECK(FormatDepfile("C:/a:b", {}) == "C:/a\\:b:\n");
  CHECK_THROWS_AS(FormatDepfile("out", {"a\nb"}), WrongCall);
}

TEST_CASE("the compiler's depfile is turned from the generated files to the originals") {
  const std::string written =
      "a.o: o/a\\ b.lowered.cpp \\\n o/a\\ b.lowered.cpp.headers/g.hpp x\\ y.h tool\n";
  CHECK(RedirectDepfile(written, "a b.lowered.cpp", {"a b.cpp", "tool"}) ==
        "a.o: \\\n  a\\ b.cpp \\\n  tool \\\n  x\\ y.h\n");
  CHECK(RedirectDepfile("a.o: l.cpp x.h\nx.h:\n", "l.cpp", {"a.cpp"}) ==
        "a.o: \\\n  a.cpp \\\n  x.h\nx.h:\n");
}

TEST_CASE("wide encodings are told from those that extend ASCII") {
  const auto describe = [](llvm::StringRef text) {
    return doctest::String(DescribeUnreadableEncoding(text).value_or("none").c_str());
  };
  CHECK(describe({"#\0i\0", 4}) == doctest::Contains("UTF-16 (little"));
  CHECK(describe({"\xFE\xFF\0#", 4}) == doctest::Contains("UTF-16 (big"));
  CHECK(describe({"\xFF\xFE\0\0", 4}) == doctest::Contains("UTF-32 (little"));
  CHECK(describe("\xEF\xBB\xBF//\xFF\xFE") == "none");
  CHECK(describe("") == "none");
}

}  // namespace
}  // namespace mn::tool
