"""explain, gdb and clangd."""
import json
import re
import unittest

from projects import COUNTER, ProjectTest
from toolbox import CLANG_MAJOR, ROOT, TOOL, ScratchTest

EXPLAINED = """\
#include <movenext/movenext.hpp>
#include <cstdio>
#include <string>
MN_GENERATOR mn::Machine<int> Steps(int limit) {
  for (int count = 0; count < limit; count++) {
    int scratch = count * 2;
    co_yield scratch;
  }
  std::string name = "kept";
  co_yield int{sizeof("<\\"&\\\\ \xe9")};
}
int main() { std::printf("%zu", sizeof(Steps(1))); }
"""


class Explain(ScratchTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("main.cpp", EXPLAINED.encode("latin-1"))

    def test_the_plan_lists_fields_and_suspensions(self) -> None:
        self.assertRegex(self.succeed(TOOL, "explain", "main.cpp", "--format", "plan"),
                         r"(?s)Steps.*count.*suspend 1.*suspend 2")

    def test_json_agrees_with_the_compiled_program(self) -> None:
        steps, = json.loads(self.succeed(TOOL, "explain", "main.cpp", "--format", "json"))["generators"]
        self.assertEqual((steps["name"], steps["file"], steps["line"]), ("Steps", "main.cpp", 4))
        self.assertEqual([(state["number"], state["line"], sorted(state["next"])) for state in steps["states"]],
                         [(0, 4, [1, 2]), (1, 7, [1, 2]), (2, 10, [-2])])
        reasons = {field["name"]: field["reason"] for field in steps["fields"]}
        self.assertTrue(all(reasons.get(name) for name in ("limit", "count", "name")), reasons)
        self.assertNotIn("scratch", reasons)
        self.assertEqual(str(steps["frameSize"]), self.build_and_run(self.lower("main.cpp")))

    def test_sizes_of_templates_lambdas_and_generators_in_headers(self) -> None:
        self.write("kinds.hpp", """
            #include <movenext/movenext.hpp>
            template <class T> MN_GENERATOR mn::Machine<T> Used(T first, const T& second) { co_yield first + second; }
            template <class T> MN_GENERATOR mn::Machine<int> Unused(T items) { for (int item : items) co_yield item; }
            """)
        self.write("main.cpp", """
            #include <cstdio>
            #include <vector>
            #include "kinds.hpp"
            #define SIZED(n) [] () MN_GENERATOR -> mn::Machine<int> { char room[n]{}; co_yield 0; std::puts(room); }
            MN_GENERATOR mn::Routine<> Rest(std::vector<int> all) { for (int n : all) co_yield mn::WaitForFrames(n); }
            int main() {
              auto small = SIZED(8); auto large = SIZED(800);
              std::printf("%zu %zu %zu", sizeof(Used<short>(1, 2)), sizeof(small()), sizeof(large()));
            }
            """)
        report = json.loads(self.succeed(TOOL, "explain", "main.cpp", "--format", "json"))
        used, unused, rest, small, large = report["generators"]
        self.assertEqual(" ".join(str(each["frameSize"]) for each in (used, small, large)),
                         self.build_and_run(self.lower("main.cpp")))
        self.assertEqual(used["instantiation"], "Used<short>")
        self.assertEqual([(field["name"], field["size"]) for field in used["fields"][:2]],
                         [("first", 2), ("second", 8)])
        self.assertEqual((unused["frameSize"], unused["instantiation"]), (None, ""))
        self.assertTrue(all(field["type"] and field["size"] is None for field in unused["fields"]), unused)
        self.assertRegex({field["name"]: field["type"] for field in rest["fields"]}["loop"], r"Cursor<std::vector<int>")

    def test_text(self) -> None:
        text = self.succeed(TOOL, "explain", "main.cpp")
        self.assertRegex(text, r"main\.cpp:4: .*Steps, frame of \d+ bytes")
        self.assertRegex(text, r"\n  1 +7 +1, 2 +yes +co_yield scratch")
        self.assertRegex(text, r"\n  count +int +4 +1 +\w")

    def test_graphviz_reads_the_diagram(self) -> None:
        self.write("steps.dot", self.succeed(TOOL, "explain", "main.cpp", "--format=dot"))
        layout = self.succeed("dot", "-Tplain", "steps.dot")
        self.assertEqual(sorted(re.findall(r"^edge g0_(\w+) g0_(\w+)", layout, re.M)),
                         [("0", "1"), ("0", "2"), ("1", "1"), ("1", "2"), ("2", "end")])


class Tools(ProjectTest):
    def setUp(self) -> None:
        super().setUp()
        self.install()
        self.write_counter_project()

    def gdb_session(self, *script: str) -> str:
        self.configure("-DCMAKE_BUILD_TYPE=Debug")
        self.build()
        session = self.succeed("gdb", "-batch", "-nx", *(f"--eval-command={line}" for line in script), "build/game")
        return re.sub(r"\(int &\) @\w+: ", "", session)  # Some fields are reached through a reference.

    def test_gdb_follows_the_users_source(self) -> None:
        self.write("game/main.cpp", COUNTER.replace("    co_yield count;\n", """\
    int doubled = count * 2;
    doubled += 1;
    co_yield doubled;
  }
  for (int shares = 0; shares < 1; shares++) {
    co_yield shares;
"""))
        session = self.gdb_session("break main.cpp:8", "run", "continue", "print count", "next", "next",
                                   "print doubled", "backtrace 1")
        self.assertRegex(session, r"(?s)8\t +int doubled.*8\t +int doubled = count \* 2;\n\$1 = 1\n"
                                  r"9\t +doubled \+= 1;\n10\t +co_yield doubled;\n\$2 = 3\n.*game/main\.cpp:10")

    def test_gdb_in_a_routine_of_a_header(self) -> None:
        self.write("game/door.hpp", """
            #include <movenext/movenext.hpp>
            #include <string>
            struct Door {
              int angle = 5;
              MN_GENERATOR mn::Routine<> Open(int speed) {
                std::string sound = "creak";
                co_yield mn::WaitForSeconds(1);
                angle += speed * int(sound.size());
              }
            };
            """)
        self.write("game/main.cpp", """
            #include "door.hpp"
            int main() {
              Door door;
              mn::Scheduler scheduler;
              scheduler.StartCoroutine(door.Open(2));
              while (scheduler.Count() > 0) scheduler.Tick(0.25);
            }
            """)
        session = self.gdb_session("break door.hpp:8", "run", "print sound", "print speed", "print self->angle")
        self.assertRegex(session, r'(?s)game/door\.hpp:8\n8\t +angle \+= .*\$1 = .*"creak".*\$2 = 2\n\$3 = 5\n')

    def test_clangd_needs_only_the_documented_line(self) -> None:
        self.write("game/main.cpp", COUNTER + """
MN_GENERATOR mn::Routine<int> Ask() { co_yield mn::WaitForSeconds(1); co_return 4; }
MN_GENERATOR mn::Routine<> Open() { int key = co_await Ask(); co_yield mn::WaitForFrames(key); }
""")
        self.configure("-DCMAKE_EXPORT_COMPILE_COMMANDS=ON")
        # Without --check-lines it also tries every refactoring at every token.
        check = [f"clangd-{CLANG_MAJOR}", "--check=game/main.cpp", "--check-lines=1", "--compile-commands-dir=build"]
        self.fail_with(3, "not lowered", *check)
        line, = re.findall(r"^CompileFlags: .*", (ROOT / "docs/build-integration.md").read_text(), re.M)
        self.write("game/.clangd", line)
        self.succeed(*check)


if __name__ == "__main__":
    unittest.main()
