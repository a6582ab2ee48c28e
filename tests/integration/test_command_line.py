"""The command, as a person or a build system other than CMake calls it."""
import json
import os
import unittest

from projects import COUNTER, WINDOWS_HEADERS
from toolbox import CLANG, GCC, INCLUDE, RUNTIME_BATCHES, TOOL, ScratchTest, Word, run

NEEDS_FLAGS = '#include "limit.hpp"\n#if !defined(FAST) || __cplusplus != 202002L\n#error flags\n#endif\n' + COUNTER


class Calls(ScratchTest):
    def test_help_and_version(self) -> None:
        self.assertIn("movenext explain INPUT", self.succeed(TOOL, "--help"))
        self.assertRegex(self.succeed(TOOL, "--version"), r"^movenext \d+\.\d+\.\d+ \(Clang \d+")

    def test_gccs_own_coroutines_may_be_switched_on_in_cpp17(self) -> None:
        source = self.write("main.cpp", "#include <coroutine>\nstd::coroutine_handle<> unused;\n" + COUNTER)
        self.assertEqual(self.build_and_run("-fcoroutines", self.lower(source, "-fcoroutines")),
                         self.build_and_run(self.lower(self.write("plain.cpp", COUNTER))))

    def test_wrong_calls_give_status_2(self) -> None:
        self.write("main.cpp", COUNTER)
        self.fail_with(2, "no input", TOOL)
        self.fail_with(2, "no output", TOOL, "main.cpp")
        self.fail_with(2, "unknown option '-O2'", TOOL, "main.cpp", "-o", "out.cpp", "-O2")
        self.fail_with(2, "cannot read 'absent.cpp'", TOOL, "absent.cpp", "-o", "out.cpp")
        self.fail_with(2, r"cannot read '\.'", TOOL, ".", "-o", "out.cpp")
        self.fail_with(2, r"c\+\+99", TOOL, "main.cpp", "-o", "out.cpp", "--", "-std=c++99")
        self.fail_with(2, "compile_commands.json", TOOL, "main.cpp", "-o", "out.cpp", "-p", ".")
        self.assertEqual(os.listdir(self.folder), ["main.cpp"])

    def test_an_error_is_located_and_removes_the_older_output(self) -> None:
        self.write("main.cpp", COUNTER)
        command = ["main.cpp", "-o", "out.cpp", "--depfile", "out.d"]
        self.succeed(TOOL, *command)
        self.write("main.cpp", COUNTER.replace("co_yield count", "co_yield cuont"))
        self.fail_with(1, r"main\.cpp:8:14: error: .*cuont.*\n.*\n.*\^", TOOL, *command)
        self.assertEqual(os.listdir(self.folder), ["main.cpp"])

    def test_a_file_that_only_starts_coroutines_is_warned_of_what_may_dangle(self) -> None:
        starter = """
            #include <movenext/movenext.hpp>
            mn::Routine<> Count(int& count);
            void Begin(mn::Scheduler& scheduler) { int count = 0; scheduler.StartCoroutine(Count(count)); }
            """
        self.write("main.cpp", starter)
        compile_it = [str(TOOL), "compile", "--", GCC, f"-I{INCLUDE}", "-c", "main.cpp", "-o", "main.o"]
        self.fail_with(0, r"main.cpp:3:\d+: warning: .*the local 'count'", *compile_it)
        self.fail_with(0, r"main.cpp:3:\d+: warning: .*the local 'count'", TOOL, "main.cpp", "-o", "out.cpp")
        # What only the real compiler accepts is still its business.
        self.write("main.cpp", starter + "#ifdef __clang__\n            int wrong = nullptr;\n            #endif\n")
        self.fail_with(0, r"\A\Z", *compile_it)

    def test_every_error_is_reported_and_no_warning(self) -> None:
        self.write("main.cpp", COUNTER + "".join(f"void F{n}() {{ int unused; absent{n}(); }}\n" for n in range(30)))
        printed = self.fail_with(1, "absent29", TOOL, "main.cpp", "-o", "out.cpp", "--", "-Wall", "-Werror")
        self.assertNotIn("unused variable", printed)

    def test_the_runtimes_advice_is_given_at_the_users_line(self) -> None:
        self.write("main.cpp", """
            #include <movenext/movenext.hpp>
            MN_GENERATOR mn::Routine<> Plain() { co_yield 0.5; }
            template <class T> MN_GENERATOR mn::Routine<> Generic(T wait) { co_yield mn::WhenAll(nullptr, wait); }
            auto routine = Generic("text");
            template <class T> struct Own { static_assert(sizeof(T) == 1, "too wide"); };
            Own<int> own;
            """)
        printed = self.fail_with(1, "error", TOOL, "main.cpp", "-o", "out.cpp")
        self.assertRegex(printed, r"main\.cpp:2:\d+: error: a number is not a wait.*\n.*co_yield 0.5.*\n.*\^")
        self.assertRegex(printed, r"(?s)main\.cpp:3:\d+: error: this is not a wait.*main\.cpp:4:\d+: note")
        self.assertRegex(printed, r"main\.cpp:5:\d+: error: .*too wide")
        self.assertNotIn("movenext/detail", printed)

    def test_empty_and_binary_input_do_not_crash(self) -> None:
        for content in (b"", bytes(range(256)) * 16, COUNTER.encode() + bytes(range(256))):
            self.write("main.cpp", content)
            self.assertIn(run(TOOL, "main.cpp", "-o", "out.cpp", cwd=self.folder).returncode, (0, 1))


class Outputs(ScratchTest):
    def test_the_users_files_are_never_replaced(self) -> None:
        source = '#include "own.hpp"\n' + COUNTER
        self.write("main.cpp", source)
        self.write("own.hpp", "// mine\n")
        (self.folder / "soft.cpp").symlink_to("main.cpp")
        os.link(self.folder / "main.cpp", self.folder / "hard.cpp")
        for name in ("main.cpp", "./main.cpp", "soft.cpp", "hard.cpp"):
            self.fail_with(2, "it is the input", TOOL, "main.cpp", "-o", name)
        self.fail_with(2, "it is the input", TOOL, "main.cpp", "-o", "out.cpp", "--depfile", "main.cpp")
        self.fail_with(2, "the input includes it", TOOL, "main.cpp", "-o", "own.hpp")
        self.fail_with(2, "cannot read", TOOL, "swapped.cpp", "-o", "main.cpp")
        self.assertEqual(self.read("main.cpp"), source)
        self.write("main.cpp", source + "syntax error")
        self.fail_with(1, "error", TOOL, "main.cpp", "-o", "own.hpp")
        self.assertEqual(self.read("own.hpp"), "// mine\n")

    def test_an_output_that_cannot_be_written(self) -> None:
        self.write("main.cpp", "int main() {}\n")
        self.fail_with(2, "folder does not exist", TOOL, "main.cpp", "-o", "absent/out.cpp")
        self.fail_with(2, "it is a folder", TOOL, "main.cpp", "-o", ".")
        self.fail_with(2, "folder does not exist", TOOL, "main.cpp", "-o", "out.cpp", "--depfile", "absent/out.d")
        self.fail_with(2, "cannot write", TOOL, "main.cpp", "-o", "x" * 300)
        self.assertEqual(os.listdir(self.folder), ["main.cpp"])

    def test_output_is_the_same_bytes_and_replaces_the_old_file_whole(self) -> None:
        self.write("main.cpp", COUNTER)
        output = self.lower("main.cpp")
        first = output.read_bytes()
        self.assertEqual(self.lower("main.cpp", output="other/deeper/lowered.cpp").read_bytes(), first)
        with output.open("rb") as reader:
            self.write("main.cpp", "int main() {}\n")
            self.lower("main.cpp")
            self.assertEqual(reader.read(), first)
        self.assertEqual(os.listdir(output.parent), [output.name])

    def test_depfile_with_awkward_names_drives_make(self) -> None:
        header = self.write("a b#c$d/limit é.hpp", "#define LIMIT 2\n")
        self.write("main.cpp", '#include "limit é.hpp"\nint main() {}\n')
        self.succeed(TOOL, "main.cpp", "-o", "out put.cpp", "--depfile", "out.d", "--", "-I", header.parent.name)
        self.assertIn(r"a\ b\#c$$d/limit\ é.hpp", self.read("out.d"))
        self.write("Makefile", "out\\ put.cpp:\n\tfalse\ninclude out.d\n")
        self.succeed("make", "--question")
        self.fail_with(1, "^$", "make", "--question", "--what-if", "a b#c$d/limit é.hpp")
        header.unlink()
        self.fail_with(1, "^$", "make", "--question")


class Scan(ScratchTest):
    def test_a_unit_without_generators_is_not_parsed(self) -> None:
        text = "#include <movenext/movenext.hpp>\n// MN_GENERATOR co_yield\nno parser would take this;\n"
        self.write("main.cpp", text)
        self.assertEqual(self.lower("main.cpp").read_text(), '#line 1 "main.cpp"\n' + text)

    def test_a_missing_mark_in_a_header_is_still_reported(self) -> None:
        self.write("one.hpp", "#include <movenext/movenext.hpp>\ninline mn::Enumerator<int> One() { co_yield 1; }\n")
        self.write("main.cpp", '#include "one.hpp"\n')
        self.fail_with(1, r"one\.hpp:2:\d+: error: .*MN_GENERATOR", TOOL, "main.cpp", "-o", "out.cpp")

    def test_a_missing_header_is_an_error(self) -> None:
        self.write("main.cpp", '#include "absent.hpp"\n')
        self.fail_with(1, r"main\.cpp:1:10: .*error: 'absent.hpp'", TOOL, "main.cpp", "-o", "out.cpp")


class Flags(ScratchTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("my game/main.cpp", NEEDS_FLAGS)
        self.write("my game/inc/limit.hpp", "#define LIMIT 2\n")

    def lower_from_database(self, **entry: object) -> None:
        database = [dict(entry, directory=str(self.folder / "my game"), file="main.cpp")]
        self.write("build/compile_commands.json", json.dumps(database))
        self.succeed(TOOL, "my game/main.cpp", "-o", "out.cpp", "-p", "build", "--depfile", "out.d")
        self.assertIn(f"{self.folder}/my\\ game/inc/limit.hpp", self.read("out.d"))
        self.assertNotIn("MN_GENERATOR", self.read("out.cpp"))

    def test_database_with_gcc_only_flags(self) -> None:
        self.write("my game/flags.rsp", "-DFAST -Iinc")
        self.lower_from_database(
            command="ccache g++ @flags.rsp -std=gnu++20 -fanalyzer -fconcepts-diagnostics-depth=3 -Wlogical-op -Werror "
                    "-fsanitize=bounds-strict -mfpmath=both -mtune=intel -fexec-charset=GBK -fno-gnu-unique -flto=auto "
                    "--param max-inline-insns-auto=9 -fdiagnostics-format=json -MD -MF main.d -o main.o -c main.cpp")
        self.assertEqual(self.build_and_run(self.folder / "out.cpp", "-std=c++20", "-DFAST"), "0 1 ")
        self.assertEqual(sorted(os.listdir(self.folder / "my game")), ["flags.rsp", "inc", "main.cpp"])

    def test_database_with_clang_cl_flags(self) -> None:
        self.lower_from_database(arguments=["C:\\LLVM\\bin\\clang-cl.exe", "/nologo", "/TP", "/DFAST", "/I", "inc",
                                            "/std:c++20", "/EHsc", "/W4", "/WX", "/MD", "/Fomain.obj", "/c",
                                            *WINDOWS_HEADERS, "--", "main.cpp"])

    def test_a_source_that_the_database_lacks(self) -> None:
        self.write("compile_commands.json", "[]")
        self.fail_with(2, "no command for", TOOL, "my game/main.cpp", "-o", "out.cpp", "-p", ".")

    def test_an_older_standard_gets_one_error(self) -> None:
        self.write("main.cpp", COUNTER)
        printed = self.fail_with(1, r"main\.cpp:1:1: .*C\+\+17", TOOL, "main.cpp", "-o", "out.cpp", "--", "-std=c++14")
        self.assertEqual(printed.count("error:"), 1)

    def test_headers_that_come_with_gcc(self) -> None:
        self.write("main.cpp", "#include <omp.h>\n" + COUNTER)
        self.succeed(TOOL, "compile", "--", GCC, "-fopenmp", f"-I{INCLUDE}", "-c", "main.cpp", "-o", "main.o")

    def compile_with(self, *compiler: str) -> list[Word]:
        return [TOOL, "compile", "--", *compiler, f"-I{INCLUDE}", "-c", "main.cpp", "-o", "main.o"]

    def write_compiler(self, script: str) -> str:
        compiler = self.write("compiler", f"#!/bin/sh\n{script}\n")
        compiler.chmod(0o755)
        return str(compiler)

    def test_the_compilers_default_standard_counts(self) -> None:
        self.write("main.cpp", COUNTER + "static_assert(__cplusplus == WANTED);\n")
        compiler = self.write_compiler(f'exec {GCC} -std=gnu++20 "$@"')
        self.succeed(*self.compile_with(compiler, "-DWANTED=202002L"))
        self.succeed(*self.compile_with(compiler, "-DWANTED=201703L", "-std=c++17"))

    def test_the_macros_that_a_wrapper_adds_count(self) -> None:
        self.write("main.cpp", COUNTER + "static_assert(HIDDEN == 2);\n")
        for compiler in GCC, CLANG:
            self.succeed(*self.compile_with(self.write_compiler(f'exec {compiler} -DHIDDEN=2 "$@"')))

    def test_a_configuration_file_of_clangs(self) -> None:
        self.write("inc/own.hpp", "#define LIMIT GIVEN\n")
        self.write("game.cfg", "-DGIVEN=2\n-isystem <CFGDIR>/inc\n")
        self.write("main.cpp", "#include <own.hpp>\n" + COUNTER)
        self.succeed(*self.compile_with(CLANG, f"--config={self.folder}/game.cfg"))

    def test_framework_folders_and_a_c_library_that_looks_builtin(self) -> None:
        self.write("frameworks/OpenGL.framework/Headers/gl.h", "#include <own.h>\n")
        for name in "stdarg.h", "varargs.h", "stdio.h":
            self.write(f"libc/{name}", f"#include_next <{name}>\n")
        self.write("libc/own.h", "#define LIMIT 2\n")
        self.write("main.cpp", "#include <OpenGL/gl.h>\n" + COUNTER)
        self.succeed(*self.compile_with(self.write_compiler(f'exec {CLANG} -iframework frameworks -isystem libc "$@"')))

    def test_a_standard_library_that_is_too_new_is_named_as_the_cause(self) -> None:
        self.write("c++/99/novel", "int novel = __builtin_novelty(1);\nint more;\n")
        self.write("main.cpp", "#include <novel>\n" + COUNTER)
        command: list[Word] = [TOOL, "main.cpp", "-o", "out.cpp", "--", "-isystem", "c++/99"]
        self.fail_with(1, "cannot parse this standard library.*MOVENEXT_LLVM_CONFIG", *command)
        self.write("main.cpp", COUNTER + "#include <vector>\nstd::vector<int&> wrong;\n")
        self.assertNotIn("standard library", self.fail_with(1, "reference", *command))

    def test_libcxx(self) -> None:
        self.write("main.cpp", COUNTER + "#ifndef _LIBCPP_VERSION\n#error not libc++\n#endif\n")
        lowered = self.lower("main.cpp", "-stdlib=libc++")
        self.assertEqual(self.build_and_run(lowered, *RUNTIME_BATCHES, "-stdlib=libc++", compiler=CLANG), "0 1 2 ")


class WithoutTheTool(ScratchTest):
    def test_cxx17_names_the_missing_step(self) -> None:
        self.write("main.cpp", COUNTER)
        for compiler in (GCC, CLANG):
            self.fail_with(1, r"main\.cpp:6:\d+: error: .*not lowered.*movenext_enable",
                           compiler, "-std=c++17", "-fsyntax-only", f"-I{INCLUDE}", "main.cpp")


if __name__ == "__main__":
    unittest.main()
