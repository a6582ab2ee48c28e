"""`movenext compile` makes the compiler's dependencies name the user's files, however they are asked for."""
import os
import time
import unittest
from typing import Optional

from toolbox import CLANG, GCC, INCLUDE, TOOL, ScratchTest, run

# The flags, the file that they make the compiler write ("-" is standard output), and the target of its rule.
Spelling = tuple[str, str, str]
COMMON: list[Spelling] = [
    ("-MD", "out/a.d", "out/a.o"),
    ("-MMD -MP", "out/a.d", "out/a.o"),
    ("-MD -MF deps -MT goal", "deps", "goal"),
    ("-MMD -MFdeps -MQgo$al", "deps", "go$$al"),
    ("-MMD -MF -", "-", "out/a.o"),
    ("--write-dependencies", "out/a.d", "out/a.o"),
    ("--write-user-dependencies -MF deps", "deps", "out/a.o"),
    ("@flags", "deps", "goal"),
    ("-M", "out/a.o", "main.o"),
    ("-MM -MF deps -MT goal", "deps", "goal"),
]
ONLY_GCC: list[Spelling] = [
    ("-Wp,-MD,deps", "deps", "main.o"),
    ("-Wp,-DUNUSED,-MMD,deps,-MP,-MT,goal", "deps", "goal"),
    ("-Wp,-MM -Wp,-MFdeps", "deps", "main.o"),
    ("-MD -Wp,-MF,deps", "deps", "out/a.o"),
    ("-Xpreprocessor -MMD -Xpreprocessor deps", "deps", "main.o"),
    ("--write-dep", "out/a.d", "out/a.o"),
]
ONLY_CLANG: list[Spelling] = [
    ("-Wp,-MD,deps", "deps", "out/a.o"),
    ("-Wp,-MMD", "out/a.d", "out/a.o"),
    ("-Wp,-MMD,deps,-MP", "out/a.d", "out/a.o"),
    ("-Xclang -dependency-file -Xclang deps -Xclang -MT -Xclang goal", "deps", "goal"),
    ("-Wp,-dependency-file,deps,-MT,goal", "deps", "goal"),
]


class Dependencies(ScratchTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("count.hpp", """
            #include <movenext/movenext.hpp>
            MN_GENERATOR inline mn::Enumerator<int> Count() { co_yield 1; }
            """)
        self.write("main.cpp", '#include "count.hpp"\n')
        self.write("flags", "-MMD -MF deps -MT goal")
        (self.folder / "out").mkdir()

    def command(self, compiler: str, flags: str) -> list[str]:
        return [str(TOOL), "compile", "--", compiler, "-std=c++17", f"-I{INCLUDE}", *flags.split(), "-c", "main.cpp",
                "-o", "out/a.o"]

    def compile(self, compiler: str, flags: str, env: Optional[dict[str, str]] = None) -> str:
        for stale in ("deps", "out/a.d", "out/a.o"):
            (self.folder / stale).unlink(missing_ok=True)
        return self.succeed(*self.command(compiler, flags), env=env)

    def check_rule(self, rules: str, target: str) -> None:
        targets, prerequisites = rules.replace("\\\n", " ").splitlines()[0].split(":", 1)
        self.assertEqual(targets.strip(), target)
        self.assertLessEqual({"main.cpp", "count.hpp"}, {os.path.normpath(word) for word in prerequisites.split()})
        self.assertNotIn("lowered", rules)

    def test_every_spelling_of_the_flags(self) -> None:
        for compiler, spellings in ((GCC, COMMON + ONLY_GCC), (CLANG, COMMON + ONLY_CLANG)):
            for flags, depfile, target in spellings:
                with self.subTest(compiler=compiler, flags=flags):
                    printed = self.compile(compiler, flags)
                    self.check_rule(printed if depfile == "-" else self.read(depfile), target)

    def test_a_list_needs_no_object(self) -> None:
        for compiler in (GCC, CLANG):
            self.check_rule(self.succeed(TOOL, "compile", "--", compiler, "-std=c++17", f"-I{INCLUDE}", "-MM",
                                         "main.cpp"), "main.o")

    def test_gcc_appends_to_the_file_that_a_variable_names(self) -> None:
        for name, value, target in (("DEPENDENCIES_OUTPUT", "shared", "main.o"),
                                    ("SUNPRO_DEPENDENCIES", "shared goal", "goal")):
            with self.subTest(name):
                self.write("shared", "other.o: other.cpp\n")
                self.compile(GCC, "", {name: value})
                earlier, added = self.read("shared").split("\n", 1)
                self.assertEqual(earlier, "other.o: other.cpp")
                self.check_rule(added, target)

    def test_a_failed_compile_leaves_no_rule_for_the_copies(self) -> None:
        self.write("main.cpp", '#include "count.hpp"\n#ifndef __clang__\nint wrong = nullptr;\n#endif\n')
        self.fail_with(1, "error", *self.command(GCC, "-MMD"))
        self.check_rule(self.read("out/a.d"), "out/a.o")

    def test_the_rest_of_a_list_reaches_the_parse(self) -> None:
        self.write("main.cpp", '#include "count.hpp"\n#if !FIRST || !LAST\n#error lost\n#endif\n')
        self.compile(GCC, "-Wp,-DFIRST,-MD,deps,-D,LAST")

    def test_make_rebuilds_after_a_header_is_edited(self) -> None:
        recipe = " ".join(self.command(GCC, "-Wp,-MD,deps,-MT,out/a.o"))
        self.write("Makefile", f"out/a.o:\n\t{recipe}\n-include deps\n".encode())
        self.succeed("make")
        self.succeed("make", "--question")
        os.utime(self.folder / "count.hpp", (time.time() + 5, time.time() + 5))
        self.assertEqual(run("make", "--question", cwd=self.folder).returncode, 1)


if __name__ == "__main__":
    unittest.main()
