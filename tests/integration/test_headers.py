"""Generators in headers, and #include lines in files that have moved."""
import os
import unittest

from projects import COUNTER
from toolbox import CLANG, GCC, INCLUDE, RUNTIME, TOOL, ScratchTest

ONE = """\
#pragma once
#include <movenext/movenext.hpp>
MN_GENERATOR inline mn::Enumerator<int> One() { co_yield 1; }
"""
PRINT_ONE = '#include <cstdio>\nint main() { for (int value : One()) std::printf("%d", value); }\n'


class Headers(ScratchTest):
    def test_two_units_share_generators_reached_in_every_way(self) -> None:
        self.write("lib/shapes/gen.hpp", """
            #ifndef SHAPES_GEN_HPP
            #define SHAPES_GEN_HPP
            #include <movenext/movenext.hpp>
            #include "sides.hpp"
            struct Square {
              MN_GENERATOR mn::Enumerator<int> Sides() const { for (int i = 0; i < 2; i++) co_yield kSide; }
            };
            template <class T> MN_GENERATOR mn::Machine<T> Twice(T value) { co_yield value; co_yield value; }
            MN_GENERATOR inline mn::Enumerator<int> Calls() { static int calls = 0; co_yield ++calls; }
            #endif
            """)
        self.write("lib/shapes/sides.hpp", "#pragma once\nconstexpr int kSide = 4;\n")
        self.write("lib/shapes/all.hpp", '#pragma once\n#include "gen.hpp"\n')
        self.write("src/gen.hpp", ONE)
        self.write("src/other.cpp", """
            #include <shapes/gen.hpp>
            #include <shapes/all.hpp>
            int Other() { int sum = 0; for (int v : Calls()) sum += v; for (int v : Twice(5)) sum += v; return sum; }
            """)
        self.write("src/main.cpp", """
            #include <cstdio>
            #include "shapes/all.hpp"
            #include "shapes/sides.hpp"
            #define OWN "gen.hpp"
            #include OWN
            #include "../src/gen.hpp"
            int Other();
            int main() {
              std::printf("%d", Other());
              Square square;
              for (int v : square.Sides()) std::printf(" %d", v);
              for (int v : Twice(7)) std::printf(" %d", v);
              for (int v : Calls()) std::printf(" %d", v);
              for (int v : One()) std::printf(" %d", v);
            }
            """)
        before = {file: file.read_bytes() for file in self.folder.rglob("*.?pp")}
        flag = f"-I{self.folder}/lib"
        units = [self.lower(f"src/{name}", flag, output=f"out/{name}") for name in ("main.cpp", "other.cpp")]
        # Link-time optimisation compares the two units' definitions, and -Werror makes a difference fatal.
        self.assertEqual(self.build_and_run(*units, flag, "-flto", "-Wodr"), "11 4 4 7 7 2 1")
        self.assertEqual(sorted(os.listdir(self.folder / "out/main.cpp.headers")), ["all.hpp", "gen-2.hpp", "gen.hpp"])
        self.assertEqual({file: file.read_bytes() for file in before}, before)

    def test_neighbours_are_found_in_branches_that_only_the_real_compiler_takes(self) -> None:
        self.write("src/gcc_only.hpp", "#define LIMIT SIZE\n")
        self.write("src/present.hpp", "")
        self.write("inc/size.hpp", "#define SIZE 2\n")
        self.write("out/size.hpp", "#error a stranger beside the output\n")
        self.write("src/main.cpp", '#include "size.hpp"\n#if !defined(__clang__) && __has_include("present.hpp")\n'
                   '#include "gcc_only.hpp"\n#endif\n' + COUNTER)
        flag = f"-I{self.folder}/inc"
        self.assertEqual(self.build_and_run(self.lower("src/main.cpp", flag), flag), "0 1 ")

    def test_system_headers_and_include_next(self) -> None:
        self.write("first/one.hpp", "#include_next <one.hpp>\n")
        self.write("second/one.hpp", ONE + "inline void Sloppy(int unused) {}\n")
        self.write("main.cpp", "#include <one.hpp>\n" + PRINT_ONE)
        flags = ["-isystem", f"{self.folder}/first", "-isystem", f"{self.folder}/second"]
        self.assertEqual(self.build_and_run(self.lower("main.cpp", *flags), *flags), "1")

    def test_an_include_inside_a_generator_and_a_generator_inside_another(self) -> None:
        self.write("step.inc", '#define STEP "step "\n')
        self.write("nested.hpp", """
            #include <movenext/movenext.hpp>
            #include <cstdio>
            MN_GENERATOR inline mn::Enumerator<int> One() {
              auto inner = [](int n) MN_GENERATOR -> mn::Enumerator<int> { co_yield n; };
            #include "step.inc"
              for (int value : inner(__LINE__)) co_yield value;
              std::printf(STEP);
            }
            """)
        self.write("main.cpp", '#include "nested.hpp"\n' + PRINT_ONE)
        self.assertEqual(self.build_and_run(self.lower("main.cpp")), "6step ")
        self.write("step.inc", '#define STEP "step "\nstd::puts("code");\n')
        self.fail_with(1, r"nested\.hpp:5:\d+: error: .*#include", TOOL, "main.cpp", "-o", "out.cpp")

    def test_a_library_gets_one_class_whether_or_not_it_is_a_system_header(self) -> None:
        self.write("lib/one.hpp", """
            #include <movenext/movenext.hpp>
            inline int Peek(const int& value) { return value; }
            MN_GENERATOR inline mn::Enumerator<int> One() { int seen = 1; int copy = Peek(seen); co_yield copy; }
            """)
        self.write("main.cpp", "#include <one.hpp>\n")
        copies = []
        for flag in ("-I", "-isystem"):
            self.lower("main.cpp", flag, "lib")
            copies.append(self.read("out/lowered.cpp.headers/one.hpp").removeprefix("#pragma GCC system_header\n"))
        self.assertEqual(*copies)

    def test_headers_that_are_no_longer_lowered_are_removed(self) -> None:
        self.write("one.hpp", ONE)
        self.write("main.cpp", '#include "one.hpp"\n')
        self.lower("main.cpp")
        self.assertTrue((self.folder / "out/lowered.cpp.headers/one.hpp").exists())
        self.write("one.hpp", "")
        self.lower("main.cpp")
        self.assertEqual(os.listdir(self.folder / "out"), ["lowered.cpp"])


class Refusals(ScratchTest):
    def test_forced_include(self) -> None:
        self.write("one.hpp", ONE)
        self.write("prefix.hpp", '#include "one.hpp"\n')
        self.write("main.cpp", PRINT_ONE)
        self.fail_with(1, r"one\.hpp:3:\d+: error: .*-include.*prefix\.hpp.*\n.*\n *\^",
                       TOOL, "main.cpp", "-o", "out.cpp", "--", "-include", "prefix.hpp")

    def test_precompiled_header(self) -> None:
        self.write("one.hpp", ONE)
        self.write("main.cpp", PRINT_ONE)
        flags = ["-std=c++20", f"-I{INCLUDE}"]
        self.succeed(CLANG, *flags, "-xc++-header", "one.hpp", "-o", "all.pch")
        self.fail_with(1, r"one\.hpp:3:\d+: error: .*precompiled header",
                       TOOL, "main.cpp", "-o", "out.cpp", "--", *flags, "-include-pch", "all.pch")

    def test_a_file_whose_inclusions_differ(self) -> None:
        self.write("twice.inc", "MN_GENERATOR mn::Enumerator<int> Get() { Kept kept{}; (void)kept; co_yield 1; }\n")
        self.write("main.cpp", """
            #include <movenext/movenext.hpp>
            namespace plain {
            using Kept = int;
            #include "twice.inc"
            }
            namespace guarded {
            struct Kept { ~Kept(); };
            #include "twice.inc"
            }
            """)
        self.fail_with(1, r"twice\.inc:1:\d+: error: .*more than once", TOOL, "main.cpp", "-o", "out.cpp")

    def test_a_header_is_lowered_alike_whatever_its_unit_instantiates(self) -> None:
        self.write("pair.hpp", """
            #include <movenext/movenext.hpp>
            #include <vector>
            template <class T> MN_GENERATOR mn::Enumerator<short> Pair(T first) {
              co_yield mn::ElementsOf(std::vector<short>{first, 2});
            }
            """)
        self.write("idle.cpp", '#include "pair.hpp"\n')
        self.write("main.cpp", """
            #include "pair.hpp"
            int main() {
              auto pair = Pair<short>(1);
              pair.MoveNext();
              auto copy = pair.Clone();
              pair.Dispose();
              return copy.MoveNext() && copy.Current() == 2 ? 0 : 1;
            }
            """)
        texts = []
        for name in ("idle", "main"):
            self.succeed(TOOL, f"{name}.cpp", "-o", f"{name}.out.cpp", "--", "-std=c++17")
            texts.append(next((self.folder / f"{name}.out.cpp.headers").rglob("*pair.hpp")).read_text())
        self.assertEqual(texts[0], texts[1])
        self.succeed(GCC, "-std=c++17", f"-I{INCLUDE}", "main.out.cpp", RUNTIME, "-o", "program")
        self.succeed("./program")

    def test_mixing_lowered_and_native_uses_of_a_machine_fails_to_link(self) -> None:
        self.write("count.hpp", """
            #include <movenext/movenext.hpp>
            MN_GENERATOR inline mn::Machine<int> Count() { co_yield 4; }
            using Counter = decltype(Count());
            int First(Counter& counter);
            """)
        self.write("first.cpp", '#include "count.hpp"\nint First(Counter& c) { c.MoveNext(); return c.Current(); }\n')
        self.write("main.cpp", '#include "count.hpp"\nint main() { auto c = Count(); return First(c) - 4; }\n')
        self.write("apart.cpp", '#include "count.hpp"\nint main() { auto c = Count(); return !c.MoveNext(); }\n')
        self.write("user.cpp", '#include "count.hpp"\nbool Use() { return Count().MoveNext(); }\n')
        compile_flags = [GCC, "-std=c++20", f"-I{INCLUDE}", "-c"]
        for name in ("first", "user"):
            self.succeed(TOOL, "compile", "--", *compile_flags, f"{name}.cpp", "-o", f"{name}.o")
        for name in ("main", "apart"):
            self.succeed(*compile_flags, f"{name}.cpp", "-o", f"{name}.o")
        self.fail_with(1, "undefined reference to .First", GCC, "main.o", "first.o", RUNTIME)
        # Where no machine crosses between them, each unit must keep its own Count(), whichever is linked first.
        for objects in (["apart.o", "user.o"], ["user.o", "apart.o"]):
            self.succeed(GCC, *objects, RUNTIME, "-o", "apart")
            self.succeed("./apart")
        self.assertIn("Count[abi:unlowered]()", self.succeed("nm", "-C", "apart"))


if __name__ == "__main__":
    unittest.main()
