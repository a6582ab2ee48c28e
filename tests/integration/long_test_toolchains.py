"""Slow tests that need large packages. `./setup.sh long-test` installs those and runs these."""
import unittest

from projects import COUNTER, ProjectTest
from toolbox import BUILD, INCLUDE, ROOT, TOOL

BARE_METAL = """\
#include <movenext/movenext.hpp>
static_assert(sizeof(void*) == 4);
MN_GENERATOR mn::Machine<int> Blink(int times) {
  for (int count = 0; count < times; count++) {
    co_yield 1;
    co_yield 0;
  }
}
volatile int led;
int main() {
  for (int level : Blink(3)) led = level;
}
"""


class CrossBuilds(ProjectTest):
    def test_aarch64_with_a_host_tool(self) -> None:
        self.write_counter_project(f'add_subdirectory("{ROOT}" movenext)')
        self.write("game/main.cpp", COUNTER + """
#ifndef __aarch64__
#error parsed for the wrong machine
#endif
static_assert(char(-1) > 0);
MN_GENERATOR mn::Routine<> Wait() { co_yield mn::WaitForSeconds(1); std::printf("%d: ", int(mn::Time().frameCount)); }
const bool ran = [] {
  mn::Scheduler scheduler;
  scheduler.StartCoroutine(Wait());
  while (scheduler.Count() > 0) scheduler.Tick(0.25);
  return true;
}();
""")
        self.configure("-DCMAKE_SYSTEM_NAME=Linux", "-DCMAKE_SYSTEM_PROCESSOR=aarch64",
                       "-DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++", f"-DMOVENEXT_TOOL={TOOL}")
        self.build()
        self.assertEqual(self.succeed("qemu-aarch64", "-L", "/usr/aarch64-linux-gnu", "build/game"), "4: 0 1 2 ")

    def assert_no_heap_or_exceptions(self, program: str) -> None:
        symbols = self.succeed("arm-none-eabi-nm", "-C", program)
        self.assertRegex(symbols, r" main\n")
        self.assertNotRegex(symbols, r"malloc|_sbrk|operator new|__cxa_throw|__gxx_personality")

    def test_bare_metal_machine(self) -> None:
        self.write("blink.cpp", BARE_METAL)
        compiler = ["arm-none-eabi-g++", "-std=c++17", "-mcpu=cortex-m4", "-mthumb", "-Os", "-fno-exceptions",
                    "-fno-rtti", "--specs=nano.specs", "--specs=nosys.specs"]
        self.succeed(TOOL, "compile", "--", *compiler, f"-I{INCLUDE}", "-c", "blink.cpp", "-o", "blink.o")
        self.succeed(*compiler, "-nostartfiles", "-Wl,--gc-sections,--entry=main", "blink.o", "-o", "blink.elf")
        self.assert_no_heap_or_exceptions("blink.elf")

    def test_bare_metal_machine_through_cmake(self) -> None:
        self.write_counter_project(f'add_subdirectory("{ROOT}" movenext)')
        self.write("game/main.cpp", BARE_METAL)
        self.configure("-DCMAKE_SYSTEM_NAME=Generic", "-DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY",
                       "-DCMAKE_CXX_COMPILER=arm-none-eabi-g++", f"-DMOVENEXT_TOOL={TOOL}",
                       "-DCMAKE_CXX_FLAGS=-mcpu=cortex-m4 -mthumb -Os -fno-exceptions -fno-rtti --specs=nano.specs",
                       "-DCMAKE_EXE_LINKER_FLAGS=--specs=nosys.specs -nostartfiles -Wl,--gc-sections,--entry=main")
        self.build()
        self.assert_no_heap_or_exceptions("build/game")


class ToolFromSource(ProjectTest):
    def test_fetch_content_builds_the_tool_against_clang_22(self) -> None:
        self.write_counter_project(self.publish_repository())
        self.configure("-DMOVENEXT_LLVM_CONFIG=llvm-config-22", "-DMOVENEXT_WERROR=ON",
                       "-DCMAKE_CXX_FLAGS=-fno-exceptions -fno-rtti")
        self.build()
        self.assertEqual(self.succeed("build/game"), "0 1 2 ")
        self.assertIn("no work to do", self.build())
        tool = self.folder / "build/_deps/movenext-build/bin/movenext"
        self.assertIn("Clang 22", self.succeed(tool, "--version"))

        settings = (BUILD / "test-settings.txt").read_text().replace(f"tool={TOOL}", f"tool={tool}")
        with_this_tool = {"MOVENEXT_BUILD": str(self.write("settings/test-settings.txt", settings).parent)}
        self.succeed("python3", "-B", ROOT / "tests/cases/run_cases.py", "--mode=gcc", env=with_this_tool, seconds=3600)
        for topic in ("command_line", "headers", "saved_files"):
            self.succeed("python3", "-B", ROOT / f"tests/integration/test_{topic}.py", env=with_this_tool)


if __name__ == "__main__":
    unittest.main()
