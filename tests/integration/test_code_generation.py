"""The attributes and pragmas that govern a generator must govern its body once that is in MoveNext()."""
import platform
import unittest
from pathlib import Path

from toolbox import CLANG, GCC, ScratchTest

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
      for (const int each : Blocks()) std::printf("%d", each);
    #endif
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
        self.assertEqual(self.build_and_run(lowered, "-O2", compiler=CLANG), "1 00 1100")
        self.assertEqual(self.build_and_run("../main.cpp", "-O2", "-std=c++20", compiler=CLANG), "1 00 1100")


if __name__ == "__main__":
    unittest.main()
