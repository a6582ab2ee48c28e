"""Attributes and pragmas must mean the same once a generator's body is in MoveNext()."""
import platform
import re
import unittest
from pathlib import Path

from toolbox import CLANG, GCC, INCLUDE, TOOL, ScratchTest

SECTIONS = """
    #include <cstdio>
    #include <movenext/movenext.hpp>

    extern "C" const char __start_fast[], __stop_fast[], __start_shared[], __stop_shared[];

    [[gnu::noinline]] char SectionOfCaller() {
      const auto* caller = static_cast<const char*>(__builtin_return_address(0));
      if (__start_fast <= caller && caller < __stop_fast) return 'f';
      return __start_shared <= caller && caller < __stop_shared ? 's' : '-';
    }

    #define FAST __attribute__((cold, __section__("fast")))
    int state = 0;

    struct Flash {
      FAST mn::Enumerator<char> Declared() const;
    };
    MN_GENERATOR mn::Enumerator<char> Flash::Declared() const { co_yield SectionOfCaller(); }

    [[nodiscard, gnu::section("fast")]] MN_GENERATOR mn::Machine<char> NamesState() {
      co_yield static_cast<char>(SectionOfCaller() + state);
    }
    [[using gnu: section("shared")]] inline MN_GENERATOR mn::Enumerator<char> Inline() { co_yield SectionOfCaller(); }
    MN_GENERATOR mn::Enumerator<char> Plain([[maybe_unused]] int section) { co_yield SectionOfCaller(); }

    int main() {
      for (const char each : Flash().Declared()) std::putchar(each);
      for (const char each : NamesState()) std::putchar(each);
      for (const char each : Inline()) std::putchar(each);
      for (const char each : Plain(0)) std::putchar(each);
    }
    """

# Each generator yields 1 if its multiplication was fused with the addition, and else 0.
FUSION = """
    #include <cstdio>
    #include <movenext/movenext.hpp>

    volatile double a = 1 + 0x1p-30, b = 1 - 0x1p-30;
    #define FUSED (a * b - 1 != 0)
    #define WITH_FMA __attribute__((target("fma")))

    WITH_FMA MN_GENERATOR mn::Enumerator<int> Fuses() { co_yield FUSED; }

    #ifdef __clang__
    WITH_FMA MN_GENERATOR mn::Enumerator<int> Separates() {
    #pragma clang fp contract(off)
      auto kept = []() WITH_FMA { return FUSED; };
      co_yield FUSED;
      co_yield kept();
    }

    MN_GENERATOR mn::Enumerator<int> InsideClosure() {
      auto kept = []() WITH_FMA {
    #pragma clang fp contract(off)
        return FUSED;
      };
      co_yield kept();
      co_yield kept();
    }

    #define STRICT _Pragma("STDC FP_CONTRACT OFF")
    WITH_FMA MN_GENERATOR mn::Enumerator<int> Blocks() {
      STRICT
      try {
    #pragma STDC FP_CONTRACT ON
        co_yield FUSED;
        while (co_yield FUSED, true) {
          STRICT
          co_yield FUSED;
          break;
        }
      } catch (...) {
      }
      co_yield FUSED;
    }
    #else
    [[gnu::optimize("fp-contract=off")]] WITH_FMA MN_GENERATOR mn::Enumerator<int> Separates() { co_yield FUSED; }
    #endif

    int main() {
      for (const int each : Fuses()) std::printf("%d ", each);
      for (const int each : Separates()) std::printf("%d", each);
    #ifdef __clang__
      std::printf(" ");
      for (const int each : InsideClosure()) std::printf("%d", each);
      std::printf(" ");
      for (const int each : Blocks()) std::printf("%d", each);
    #endif
    }
    """

# Each value is the one that the same statements give in an ordinary function.
OPENMP = """
    #include <cstdio>
    #include <movenext/movenext.hpp>
    #include <vector>

    [[gnu::noinline]] void OverwriteStack() {
      [[maybe_unused]] volatile char bytes[1024];
      for (volatile char& each : bytes) each = 1;
    }
    int Given(int number) { return number; }
    int team = 2;

    MN_GENERATOR mn::Enumerator<int> NamedOnlyByClauses(int wanted) {
      int threads = Given(3);
      const std::vector<int> sizes{4};
      co_yield 0;
      int got = 0;
    #pragma omp parallel num_threads(threads) reduction(+ : got)
      got++;
    #pragma omp parallel num_threads(wanted + sizes[0]) reduction(+ : got)
      got += 10;
      co_yield got;
    }

    MN_GENERATOR mn::Enumerator<int> SharesNames() {
      {
        int sum = Given(100), team = Given(7);
        co_yield 0;
        co_yield sum + team;
      }
      int sum = 0;
      co_yield 0;
    #pragma omp parallel num_threads(team) reduction(+ : sum)
      sum = 1;
      co_yield sum;
    }

    MN_GENERATOR mn::Enumerator<int> TaskCopies() {
      int copied = Given(5);
      co_yield 0;
    #pragma omp taskgroup
    #pragma omp task
      copied++;
      co_yield copied;
    }

    int* noted = nullptr;
    MN_GENERATOR mn::Enumerator<int> EscapesInside() {
      int target = Given(9);
    #pragma omp parallel num_threads(1)
      noted = &target;
      co_yield 0;
      co_yield *noted;
    }

    MN_GENERATOR mn::Enumerator<int> MovesWithItsStatement() {
      const auto count = [] {
        int threads = 0;
    #ifdef _OPENMP
    #pragma omp parallel num_threads(3) \\
        reduction(+ : threads)
    #endif
        threads++;
        return threads;
      };
      int sum = 0;
      for (int round = 0; co_yield count(), round < 1; round++)
    #pragma omp parallel num_threads(4) reduction(+ : sum)
        sum++;
      co_yield sum;
    }

    void Print(mn::Enumerator<int> values) {
      for (const int each : values) {
        std::printf("%d ", each);
        OverwriteStack();
      }
    }

    int main() {
      Print(NamedOnlyByClauses(1));
      Print(SharesNames());
      Print(TaskCopies());
      Print(EscapesInside());
      Print(MovesWithItsStatement());
    }
    """

REFUSED = """
    #include <movenext/movenext.hpp>

    struct Base { int threads = 2; };
    struct Solver : Base {
      MN_GENERATOR mn::Enumerator<int> Member() {
        co_yield 0;
    #pragma omp parallel num_threads(threads)
        {}
      }
    };

    MN_GENERATOR mn::Enumerator<int> Twice(int sum) {
      {
        int sum = 0;
        co_yield 0;
    #pragma omp parallel reduction(+ : sum)
        sum++;
        co_yield sum;
      }
      co_yield sum;
    }

    MN_GENERATOR mn::Enumerator<int> Block(int copied) {
      auto read = ^{ return copied; };
      co_yield ++copied;
      co_yield read();
    }

    #ifdef __x86_64__
    #define REGISTER "r10"
    #else
    #define REGISTER "x9"
    #endif
    MN_GENERATOR mn::Enumerator<int> Register() {
      register long tied asm(REGISTER) = 1;
      asm volatile("" : : "r"(tied));
      co_yield 0;
    }
    """


def has_fma() -> bool:
    return platform.machine() == "x86_64" and "fma" in Path("/proc/cpuinfo").read_text().split()


class CodeGeneration(ScratchTest):
    def test_the_body_runs_from_the_section_of_its_function(self) -> None:
        lowered = self.lower(self.write("main.cpp", SECTIONS))
        for compiler in (GCC, CLANG):
            self.assertEqual(self.build_and_run(lowered, "-O2", compiler=compiler), "ffs-", compiler)

    @unittest.skipUnless(has_fma(), "it needs x86-64 with FMA")
    def test_the_body_keeps_its_target_and_its_rules_of_arithmetic(self) -> None:
        lowered = self.lower(self.write("main.cpp", FUSION))
        self.assertEqual(self.build_and_run(lowered, "-O2", compiler=GCC), "1 0")
        self.assertEqual(self.build_and_run(lowered, "-O2", compiler=CLANG), "1 00 00 1100")
        self.assertEqual(self.build_and_run("../main.cpp", "-O2", "-std=c++20", compiler=CLANG), "1 00 00 1100")

    def test_an_attribute_that_a_macro_chooses_by_the_compiler(self) -> None:
        for for_clang, for_gcc in (("[[clang::optnone]]", ""), ("", '__attribute__((optimize("O0")))')):
            lowered = self.lower(self.write("main.cpp", f"""
                #include <movenext/movenext.hpp>
                #ifdef __clang__
                #define UNOPTIMISED {for_clang}
                #else
                #define UNOPTIMISED {for_gcc}
                #endif
                UNOPTIMISED MN_GENERATOR mn::Enumerator<int> Slow() {{ co_yield 1; }}
                """))
            for compiler, attribute in ((CLANG, for_clang), (GCC, for_gcc)):
                seen = self.succeed(compiler, "-std=c++17", "-E", "-P", f"-I{INCLUDE}", lowered)
                heads = re.findall(r"^ *(.*?) ?bool MoveNext", seen.partition("Slow_Machine")[2], re.M)
                self.assertEqual(heads, [attribute])

    def test_openmp_between_suspensions(self) -> None:
        lowered = self.lower(self.write("main.cpp", OPENMP), "-fopenmp")
        self.assertEqual(self.build_and_run(lowered, "-fopenmp"), "0 53 0 107 0 2 0 5 0 9 3 3 4 ")

    def test_what_cannot_be_followed_is_refused(self) -> None:
        self.write("main.cpp", REFUSED)
        printed = self.fail_with(1, "4 errors", TOOL, "main.cpp", "-o", "out.cpp", "--", "-fopenmp", "-fblocks")
        for error in ("7:34: error: a pragma .* member", "14:9: error: a pragma names 'sum'", "24:15: error: a block",
                      "35:17: error: 'tied' is tied to a register"):
            self.assertRegex(printed, error)


if __name__ == "__main__":
    unittest.main()
