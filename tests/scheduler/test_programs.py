"""What only a whole program shows: compile errors, standard error, aborts, and how builds may be mixed."""
import signal
import unittest
from pathlib import Path

from toolbox import BUILD, CLANG, GCC, INCLUDE, RUNTIME, TOOL, WARNINGS, ScratchTest, run

HERE = Path(__file__).resolve().parent

WRONG_OPERANDS = """
    #include <movenext/movenext.hpp>
    mn::Enumerator<int> Numbers();
    MN_GENERATOR mn::Routine<> Number() { co_yield 0.5; }
    MN_GENERATOR mn::Routine<> Enumerator() { co_await Numbers(); }
    MN_GENERATOR mn::Routine<> Function() { co_yield [] { return true; }; }
    MN_GENERATOR mn::Routine<> Constant(const mn::Routine<>& child) { co_yield child; }
    MN_GENERATOR mn::Routine<> InGroup() { co_yield mn::WhenAll(nullptr, "text"); }
    """
ADVICE = ["a number is not a wait: write mn::WaitForSeconds", "an enumerator is not a wait: make the function return",
          "a function is not a wait: write mn::WaitUntil", "remove the const", "this is not a wait: write nullptr"]


class Programs(ScratchTest):
    def test_a_wrong_operand_says_what_to_write(self) -> None:
        source = self.write("wrong.cpp", WRONG_OPERANDS)
        lowered = self.fail_with(1, "error", TOOL, source, "-o", "out.cpp", "--", "-std=c++17")
        native = self.fail_with(1, "error", CLANG, "-std=c++20", "-fsyntax-only", f"-I{INCLUDE}", source)
        for advice in ADVICE:
            self.assertIn(advice, lowered)
            self.assertIn(advice, native)

    def test_the_default_handler_prints_each_failure(self) -> None:
        self.write("main.cpp", """
            #include <movenext/movenext.hpp>
            MN_GENERATOR mn::Routine<> Odd() { co_yield nullptr; throw 1; }
            MN_GENERATOR mn::Routine<int> Forgetful(bool returns) { if (returns) co_return 1; }
            int main() {
              mn::Scheduler scheduler;
              scheduler.StartCoroutine(Odd());
              scheduler.StartCoroutine(Forgetful(false));
              scheduler.Tick(0.1);
            }
            """)
        self.succeed(GCC, "-std=c++17", f"-I{INCLUDE}", self.lower("main.cpp"), RUNTIME, "-pthread", "-o", "program")
        self.assertEqual(run(self.folder / "program").stderr,
                         "coroutine Forgetful failed: Forgetful ended without a co_return value\n"
                         "  in Forgetful at main.cpp:3\n"
                         "coroutine Odd failed: an exception that is not a std::exception\n"
                         "  in Odd at main.cpp:2\n")

    def test_lowered_and_native_routines_wait_on_each_other(self) -> None:
        self.write("native.cpp", """
            #include <movenext/movenext.hpp>
            mn::Routine<int> Twice(mn::Routine<int> child) { co_return 2 * co_await child; }
            """)
        self.write("main.cpp", """
            #include <cstdio>
            #include <movenext/movenext.hpp>
            mn::Routine<int> Twice(mn::Routine<int> child);
            MN_GENERATOR mn::Routine<int> Three() { co_yield nullptr; co_return 3; }
            MN_GENERATOR mn::Routine<> Show() { int six = co_await Twice(Three()); std::printf("%d", six); }
            int main() {
              mn::Scheduler scheduler;
              scheduler.StartCoroutine(Show());
              scheduler.Tick(0.1);
            }
            """)
        self.succeed(CLANG, "-std=c++20", f"-I{INCLUDE}", "-c", "native.cpp")
        self.assertEqual(self.build_and_run(self.lower("main.cpp"), self.folder / "native.o", compiler=CLANG), "6")

    def test_the_installed_runtime_works_without_exceptions_or_rtti(self) -> None:
        flags = ["-std=c++17", "-fno-exceptions", "-fno-rtti"]
        self.succeed("cmake", "--install", BUILD, "--prefix", "prefix")
        tool = self.folder / "prefix/bin/movenext"
        self.succeed(tool, HERE / "without_exceptions.cpp", "-o", "main.cpp", "--", *flags)
        library = next(self.folder.glob("prefix/lib*/**/libmovenext.a"))
        self.succeed(GCC, *flags, *WARNINGS, "-O2", "-Iprefix/include", "main.cpp", library, "-pthread",
                     "-o", "program")

        result = run(self.folder / "program")
        self.assertEqual((result.returncode, result.stdout, result.stderr),
                         (0, "frame 6: counted 2, late -1, failed 1\n",
                          "coroutine Count failed: timed out waiting for its lock\n"
                          f"  in Count at {HERE / 'without_exceptions.cpp'}:8\n"))
        self.fail_with(-signal.SIGABRT, "EndFrame must follow RunUpdate", self.folder / "program", "misuse")

    def test_the_library_neither_throws_nor_catches_for_its_user(self) -> None:
        self.assertNotRegex(self.succeed("nm", RUNTIME), "with(out)?_exceptions")


if __name__ == "__main__":
    unittest.main()
