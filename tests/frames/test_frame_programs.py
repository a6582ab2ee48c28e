"""What only the tool's output or a whole program shows: explain, the switch for names, and other builds."""
import json
import signal
import unittest

from toolbox import CLANG, GCC, INCLUDE, RUNTIME, TOOL, WARNINGS, ScratchTest

GENERATORS = """
    #include <functional>
    #include <memory>
    #include <movenext/movenext.hpp>
    mn::Enumerator<int> Child();
    MN_GENERATOR mn::Enumerator<int> Stages() {
      int total = 0;
      co_yield total;
      { auto owned = std::make_unique<int>(1); co_yield *owned; }
      { std::function<int()> next = [&] { return ++total; }; co_yield 0; co_yield next(); }
      for (int n : Child()) co_yield n;
    }
    """

SECRETS = """
    #include <cstdio>
    #include <movenext/movenext.hpp>
    MN_GENERATOR mn::Routine<> Guard(int secretCode) {
      for (int secretStep = 0;; secretStep += secretCode) co_yield nullptr;
    }
    int main() {
      mn::Scheduler scheduler;
      scheduler.StartCoroutine(Guard(7));
      scheduler.Restore(scheduler.TakeSnapshot());
      std::fputs(scheduler.Describe().c_str(), stdout);
    }
    """

REFUSES = """
    #include <cstdio>
    #include <memory>
    #include <movenext/movenext.hpp>
    MN_GENERATOR mn::Enumerator<int> Own(std::string text) {
      co_yield 1;
      auto owned = std::make_unique<int>(text.size());
      co_yield *owned;
    }
    int main() {
      auto generator = Own("abc");
      auto clone = generator.Clone();
      clone.MoveNext(), clone.MoveNext();
      std::printf("%d\\n", clone.Current());
      std::fflush(stdout);
      (void)clone.Clone();
    }
    """

ON_ITS_OWN = """
    #include <movenext/movenext.hpp>
    MN_GENERATOR mn::Machine<int> Count() {
      int count = 0;
      mn::Finally reset{[&] { count = 0; }};
      for (int* place = &count;;) co_yield ++*place;
    }
    int main() {
      auto first = Count();
      first.MoveNext();
      auto copy = first;
      auto moved = std::move(copy);
      return moved.MoveNext() && first.MoveNext() && moved.Current() == 2 && first.Current() == 2 ? 0 : 1;
    }
    """


class Programs(ScratchTest):
    def test_explain_says_of_each_state_whether_it_can_be_copied(self) -> None:
        source = self.write("main.cpp", GENERATORS)
        printed = self.succeed(TOOL, "explain", source, "--format", "json", "--", "-std=c++17")
        states = json.loads(printed)["generators"][0]["states"]
        self.assertEqual([state["copyable"] for state in states], ["yes", "yes", "no", "no", "no", "maybe"])
        self.assertRegex(states[2]["obstacles"][0], "'owned' is a .*unique_ptr.*cannot be copied")
        self.assertEqual(states[3]["obstacles"], ["'next' hides an address within 'total'"])

    def test_the_switch_keeps_the_names_of_locals_out_of_the_program(self) -> None:
        source = self.write("main.cpp", SECRETS)
        printed = self.build_and_run("-DMN_NO_LOCAL_NAMES", self.lower(source, "-DMN_NO_LOCAL_NAMES"))
        self.assertRegex(printed, r"^frame 0, 1 coroutine\n  Guard at .*main.cpp:4, waiting 1 frame\n$")
        self.succeed("strip", "elsewhere/program")
        self.assertNotIn(b"secret", (self.folder / "elsewhere/program").read_bytes())

    def test_without_exceptions_a_refusal_prints_and_aborts(self) -> None:
        flags = ["-std=c++17", "-fno-exceptions", "-fno-rtti"]
        lowered = self.lower(self.write("main.cpp", REFUSES), *flags)
        self.succeed(GCC, *flags, *WARNINGS, f"-I{INCLUDE}", lowered, RUNTIME, "-pthread", "-o", "program")
        self.fail_with(-signal.SIGABRT, "3\ncannot clone Own: 'owned' has a type", self.folder / "program")

    def test_a_machine_copies_and_moves_with_neither_the_library_nor_the_heap(self) -> None:
        flags = ["-std=c++17", "-fno-exceptions", "-fno-rtti"]
        lowered = self.lower(self.write("main.cpp", ON_ITS_OWN), *flags)
        self.succeed(GCC, *flags, *WARNINGS, "-O2", f"-I{INCLUDE}", lowered, "-o", "program")
        self.succeed(self.folder / "program")
        self.assertNotRegex(self.succeed("nm", "-C", "program"), "operator new|malloc")

    def test_native_coroutines_are_refused(self) -> None:
        self.write("main.cpp", SECRETS)
        self.succeed(CLANG, "-std=c++20", f"-I{INCLUDE}", "main.cpp", RUNTIME, "-pthread", "-o", "program")
        self.fail_with(-signal.SIGABRT, "snapshot of Guard: it runs on the compiler's own", self.folder / "program")


if __name__ == "__main__":
    unittest.main()
