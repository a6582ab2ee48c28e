// The command line, and the choice of flags for the parse.
#include <doctest/doctest.h>

#include "driver/command_line.hpp"
#include "driver/failure.hpp"
#include "driver/flags.hpp"
#include "driver/launcher.hpp"
#include "llvm/ADT/StringExtras.h"

namespace mn::tool {
namespace {

using Words = std::vector<std::string>;

Words Split(llvm::StringRef text) {
  Words words;
  for (const llvm::StringRef word : llvm::split(text, ' ')) words.push_back(word.str());
  return words;
}

/// The flags for the parse, with a bar between two options.
std::string ParseFlagsOf(llvm::StringRef command) {
  Words options;
  for (const ParseFlag& flag : SelectParseFlags(SplitCommand(Split(command), ""))) {
    options.push_back(llvm::join(flag.words, " "));
  }
  return llvm::join(options, "|");
}

TEST_CASE("options come in any order, and those after -- belong to the compiler") {
  const CommandLine line =
      ParseCommandLine(Split("--depfile=a.d -o b.cpp a.cpp --no-line-directives -- -o x --"));
  CHECK(line.mode == Mode::Lower);
  CHECK(line.inputs == Words{"a.cpp"});
  CHECK(line.output == "b.cpp");
  CHECK(line.depfile == "a.d");
  CHECK_FALSE(line.lineDirectives);
  CHECK(line.compilerArguments == Split("-o x --"));
}

TEST_CASE("each mode takes its own options") {
  CHECK(ParseCommandLine(Split("explain a.cpp --format dot")).format == ExplainFormat::Dot);
  CHECK(ParseCommandLine(Split("compile --via=ccache --via -s -- g++")).launcher == Split("ccache -s"));
  CHECK(ParseCommandLine(Split("explain --help")).mode == Mode::Help);
  for (const char* wrong : {"a.cpp -o", "a.cpp b.cpp -o c", "a.cpp -o b -o c", "a.cpp -o b --format json",
                            "explain a.cpp -o b", "explain a.cpp --format xml", "compile", "compile g++"}) {
    CAPTURE(wrong);
    CHECK_THROWS_AS(ParseCommandLine(Split(wrong)), WrongCall);
  }
}

TEST_CASE("only flags that bear on the source's meaning reach the parse") {
  CHECK(ParseFlagsOf("ccache g++ -DA=1 -Wall -Werror -g3 -fipa-pta -MD -MF a.d -o a.o -c a.cpp -O2 -lm") ==
        "-D A=1|-O2");
  CHECK(ParseFlagsOf("clang++ -Xclang -emit-pch -Xclang -include -Xclang a.hpp -x c++-header") ==
        "-Xclang -emit-pch|-Xclang -include -Xclang a.hpp");
  CHECK_THROWS_AS(ParseFlagsOf("g++ -I"), WrongCall);
}

TEST_CASE("a cross compiler's name gives the target") {
  CHECK(ParseFlagsOf("/opt/bin/aarch64-linux-gnu-g++-12") == "--target=aarch64-linux-gnu");
  CHECK(ParseFlagsOf("my-g++").empty());
}

TEST_CASE("cl's flags go to Clang's own cl mode, less outputs and precompiled headers") {
  CHECK(ParseFlagsOf(
            "clang-cl /DA /FIall.h /external:I sys /std:c++latest /Zp4 /Zc:char8_t- /W4 /Yuall.h /Fpall.pch "
            "/showIncludes /TP /Foa.obj /c a.cpp") ==
        "--driver-mode=cl|/D A|/FI all.h|/external:I sys|/std:c++latest|/Zp4|/Zc:char8_t-|"
        "-fno-delayed-template-parsing");
}

TEST_CASE("the compiler is asked about its headers with the flags that move them") {
  CHECK(SelectToolchainFlags(
            Split("-DA -Imine -mthumb -specs=nano.specs --sysroot=/s -stdlib=libc++ main.cpp")) ==
        Split("-mthumb -specs=nano.specs --sysroot=/s -stdlib=libc++"));
}

TEST_CASE("a compile command names its source, object and depfile") {
  const CommandFiles files =
      FindCommandFiles(SplitCommand(Split("g++ -include b.cpp -MMD -o out/a.o -c a.inl"), ""));
  CHECK(files.sources == Words{"a.inl"});
  CHECK(files.object == "out/a.o");
  CHECK(files.dependencies.depfiles == Words{"out/a.d"});
  CHECK(LoweredPathFor("src/a.cpp", "out/a.o") == "out/a.lowered.cpp");
  CHECK(LoweredPathFor("src/a.cc", "out/a.cc.o") == "out/a.lowered.cc");
}

TEST_CASE("so does one in cl's style") {
  const CommandFiles files = FindCommandFiles(SplitCommand(
      Split("cl /showIncludes /Yuall.h -clang:-MD -clang:-MFa.d /Foout\\a.obj /c -- /Users/a.cpp"), ""));
  CHECK(files.sources == Words{"/Users/a.cpp"});
  CHECK(files.object == "out\\a.obj");
  CHECK(files.precompiledThrough == "all.h");
  CHECK(files.dependencies.depfiles == Words{"a.d"});
  CHECK(files.dependencies.showsIncludes);
}

}  // namespace
}  // namespace mn::tool
