"""What needs a compiler's messages, another process or a debugger."""
import json
import unittest

from toolbox import BUILD, CLANG, GCC, INCLUDE, RUNTIME, TOOL, ScratchTest, run

MISTAKES = {
    "mn::WaitForSeconds(1);": "write co_await or co_yield",
    "mn::WaitForFrames(2);": "write co_await or co_yield",
    "mn::WaitForEndOfFrame();": "write co_await or co_yield",
    "mn::WaitUntil([] { return true; });": "write co_await or co_yield",
    "mn::Tween(1, [](double) {});": "write co_await or co_yield",
    "mn::WhenAll(handle, nullptr);": "write co_await or co_yield",
    "mn::Finally{[] {}};": "write mn::Finally guard",
    "mn::Finally([] {});": "write mn::Finally guard",
    "mn::ScopedPause{owner};": "write mn::ScopedPause pause",
    "mn::ScopedCoroutine{handle};": "write mn::ScopedCoroutine scoped",
    "co_yield mn::WaitForFrames(0.5);": r"write mn::WaitForSeconds\(s\)",
}

SCRIPT = """
    #include <movenext/movenext.hpp>
    MN_GENERATOR mn::Routine<> Script(mn::Owner& owner, mn::Coroutine<> handle, bool isReady) {
    LINES
      co_return;
    }
    """

TRACED = r"""
    #include <movenext/movenext.hpp>
    #include <stdexcept>
    namespace cave {
    MN_GENERATOR mn::Routine<> Collapse() { co_yield nullptr; throw std::runtime_error("rocks"); }
    MN_GENERATOR mn::Routine<> Dig() {
      co_await Collapse();
    }
    }
    int main(int, char** words) {
      mn::Scheduler scheduler;
      mn::Owner odd{scheduler}, dwarf{scheduler};
      mn::ChromeTrace trace(words[1]);
      scheduler.SetProfiler(trace);
      odd.SetName({"\"\\\n\0\x7f \xc3\xa9 \xff \xed\xa0\x80 \xc0\xaf \xe2\x82", 20});
      odd.StartCoroutine(cave::Collapse()).Stop();
      dwarf.SetName("dwarf");
      dwarf.StartCoroutine(cave::Dig());
      scheduler.Tick(1);
      return trace.Close() ? 0 : 3;
    }
    """

DEBUGGED = """
    #include <movenext/movenext.hpp>
    #include <string>
    MN_GENERATOR mn::Enumerator<int> Count(int from) { for (int next = from;; next++) co_yield next; }
    MN_GENERATOR mn::Machine<int> Halve(int rest) { while (rest > 0) co_yield rest /= 2; }
    struct Door {
      MN_GENERATOR static mn::Routine<> Creak(double& angle, const char* sound) {
        for (int times = 3; *sound != 0; angle += times) co_yield mn::WaitForSeconds(9);
      }
      MN_GENERATOR static mn::Routine<> Open(mn::Event<int>& knock, std::string label) {
        double angle = 1.5;
        co_await mn::WhenAny(Creak(angle, "eek"), knock);
      }
    };
    void Stop() {}
    int main() {
      mn::Scheduler scheduler;
      mn::Event<int> knock;
      const mn::OwnerId gate = scheduler.CreateOwner();
      scheduler[gate].SetName("north gate");
      auto opening = scheduler[gate].StartCoroutine(Door::Open(knock, "oak"), mn::Lock("door"));
      auto later = Door::Open(knock, "elm");
      auto counter = Count(4);
      auto halves = Halve(20);
      counter.MoveNext();
      halves.MoveNext();
      scheduler.Tick(1);
      scheduler[gate].Pause();
      Stop();
    }
    """


class Mistakes(ScratchTest):
    def test_each_is_a_default_warning_that_says_what_to_write(self) -> None:
        original = self.write("main.cpp", SCRIPT.replace("LINES", "\n    ".join(MISTAKES)))
        lowered = self.lower(original)
        for compiler, standard, source in [(GCC, 17, lowered), (CLANG, 17, lowered), (CLANG, 20, original)]:
            printed = run(compiler, f"-std=c++{standard}", f"-I{INCLUDE}", "-c", source, cwd=self.folder).stderr
            for line, (mistake, remedy) in enumerate(MISTAKES.items(), 3):
                with self.subTest(mistake, compiler=compiler, standard=standard):
                    self.assertRegex(printed, rf"main.cpp:{line}:\d+: warning: .*{remedy}")

    def test_the_rest_are_errors(self) -> None:
        for mistake, remedy in [("co_yield mn::WaitUntil(isReady);", r"write mn::WaitUntil\(\[&\]"),
                                ("{ mn::ScopedPause(owner); }", "Write `mn::ScopedPause pause")]:
            self.write("main.cpp", SCRIPT.replace("LINES", mistake))
            self.fail_with(1, rf"(?s)error: .*{remedy}", TOOL, "main.cpp", "-o", "out.cpp", "--", "-std=c++17")


class Reports(ScratchTest):
    def test_a_trace_is_json_whatever_the_names_and_a_failure_is_printed_with_its_stack(self) -> None:
        lowered = self.lower(self.write("main.cpp", TRACED).name)
        self.succeed(GCC, "-std=c++17", f"-I{INCLUDE}", lowered, RUNTIME, "-o", "program")
        self.fail_with(0, r"\Acoroutine Dig failed: rocks\n  owner: dwarf\n  in cave::Collapse at \S*main.cpp:4\n"
                          r"  in cave::Dig at \S*main.cpp:6\n\Z", self.folder / "program", "trace.json")
        events = json.loads(self.read("trace.json"))["traceEvents"]
        self.assertEqual([event.get("name") for event in events[::2]],
                         [f"cave::{name}" for name in ("Collapse", "Dig", "Collapse", "Collapse", "Dig")])
        self.assertEqual("".join(event["ph"] for event in events), "BE" * 5)
        self.assertEqual(events[0]["args"]["owner"], '"\\\n\0\x7f \xe9 ? ??? ?? ??'.replace("?", "\ufffd"))
        self.fail_with(3, "rocks", self.folder / "program", "/dev/full")
        self.fail_with(-6, "cannot write the trace 'absent/trace.json'", self.folder / "program", "absent/trace.json")

    def test_gdb_shows_coroutines_in_a_process_and_in_its_core(self) -> None:
        self.succeed("cmake", "--install", BUILD, "--prefix", "installed")
        lowered = self.lower(self.write("main.cpp", DEBUGGED).name)
        shown = ["source installed/share/movenext/movenext.py", "mn bt", "up",
                 *(f"print {name}" for name in ("opening", "later", "counter", "halves"))]
        for compiler in GCC, CLANG:
            self.succeed(compiler, "-std=c++17", "-g", f"-I{INCLUDE}", lowered, RUNTIME, "-o", "program")
            for start in ["break Stop", "run", "gcore core"], ["core-file core"]:
                session = self.succeed("gdb", "-batch", "-nx", *(f"--eval-command={line}" for line in start + shown),
                                       "program")
                for pattern in [r"scheduler in frame 1, 1 coroutines\n  #1 Paused on north gate\n"
                                r"    Door::Open at \S*main.cpp:11, waiting for a group\n",
                                r"\| angle = 1.5\n      Door::Creak at \S*main.cpp:7, waiting for the end of a pause",
                                r'\| sound = 0x\w+ "eek"\n', r"\| times = 3\n      a branch, waiting for an event",
                                r"\$1 = Paused on north gate: Door::Open at \S*main.cpp:11 {.*angle = 1.5}",
                                r"\$2 = Door::Open at \S*main.cpp:9, not started",
                                r"\$3 = Count at \S*main.cpp:3 {from = 4, next = 4}",
                                r"\$4 = \S*Halve_Machine {.*rest_? = 10"]:
                    self.assertRegex(session, pattern)


class WithoutRtti(ScratchTest):
    def test_local_classes_of_one_name_have_events_of_their_own(self) -> None:
        self.write("main.cpp", """
            #include <cstdio>
            #include <movenext/movenext.hpp>
            void* First(mn::Owner& owner) { struct Hit { char by; }; return &owner.GetEvent<Hit>(); }
            void* Second(mn::Owner& owner) { struct Hit { double by; }; return &owner.GetEvent<Hit>(); }
            int main() {
              mn::Scheduler scheduler;
              mn::Owner owner{scheduler};
              std::printf("%d %d", First(owner) == First(owner), First(owner) == Second(owner));
            }
            """)
        self.assertEqual(self.build_and_run(self.folder / "main.cpp", "-fno-rtti", compiler=CLANG), "1 0")


if __name__ == "__main__":
    unittest.main()
