"""What only the tool's output or a whole program shows: explain, the switch for names, and other builds."""
import json
import signal
import unittest

from toolbox import CLANG, GCC, INCLUDE, ROOT, RUNTIME, TOOL, WARNINGS, ScratchTest

GENERATORS = """
    #include <any>
    #include <functional>
    #include <memory>
    #include <movenext/movenext.hpp>
    mn::Enumerator<int> Child();
    MN_GENERATOR mn::Enumerator<int> Stages() {
      int total = 0;
      co_yield total;
      { auto owned = std::make_unique<int>(1); co_yield *owned; }
      { std::function<int()> next = [&] { return ++total; }; co_yield 0; co_yield next(); }
      { std::any hidden = &total; co_yield 0; co_yield *std::any_cast<int*>(hidden); }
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

RISKS = """
    #include <any>
    #include <deque>
    #include <functional>
    #include <memory>
    #include <movenext/movenext.hpp>
    #include <sstream>
    #include <unordered_map>
    #include <vector>
    mn::Enumerator<int> Unseen();
    MN_GENERATOR mn::Enumerator<int> Seen() { co_yield 1; }
    MN_GENERATOR mn::Routine<> Hides(int& given) { std::any kept = &given; co_yield nullptr; kept.reset(); }
    MN_GENERATOR mn::Routine<> Script() {
      std::vector<int> ids{1, 2};
      BODY
    }
    """

NEVER_COPIES = """
    #include <movenext/movenext.hpp>
    #include <vector>
    MN_GENERATOR mn::Enumerator<int> Each(std::vector<int> all) { for (int each : all) co_yield each; }
    MN_GENERATOR mn::Routine<> Wait() { for (int frames : Each({1, 2})) co_yield mn::WaitForFrames(frames); }
    int main() {
      mn::Scheduler scheduler;
      scheduler.StartCoroutine(Wait());
      while (scheduler.Count() != 0) scheduler.Tick(1);
    #ifdef COPIES
      scheduler.Restore(scheduler.TakeSnapshot());
    #endif
    }
    """

# Operator new hands out the bytes of one array, each block right behind the last.
END_TO_END = """
    #include <cstdio>
    #include <movenext/movenext.hpp>
    #include <vector>
    alignas(64) char heap[1 << 22];
    std::size_t used = 0;
    void* operator new(std::size_t size) { return heap + std::exchange(used, used + (size + 15) / 16 * 16); }
    void operator delete(void*) noexcept {}
    void operator delete(void*, std::size_t) noexcept {}
    int* stranger = nullptr;
    MN_GENERATOR mn::Enumerator<const int*> Neighbours() {
      std::vector<int> own(4);
      stranger = new int(7);
      const int* outside = stranger;
      const int* end = own.data() + own.size();
      co_yield outside == end ? outside : nullptr;
      co_yield outside;
      co_yield end == own.data() + own.size() ? outside : nullptr;
    }
    int main() {
      auto original = Neighbours();
      original.MoveNext();
      std::printf("%d", original.Current() == stranger);
      for (const int* each : original.Clone()) std::printf(" %d", each == stranger);
    }
    """


class Programs(ScratchTest):
    def test_explain_says_of_each_state_whether_it_can_be_copied(self) -> None:
        source = self.write("main.cpp", GENERATORS)
        printed = self.succeed(TOOL, "explain", source, "--format", "json", "--", "-std=c++17")
        states = json.loads(printed)["generators"][0]["states"]
        self.assertEqual([state["copyable"] for state in states],
                         ["yes", "yes", "no", "yes", "yes", "no", "no", "maybe"])
        self.assertRegex(states[2]["obstacles"][0], "'owned' is a .*unique_ptr.*cannot be copied")
        self.assertEqual(states[5]["obstacles"], ["'hidden' hides an address within 'total'"])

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

    def test_a_program_that_never_copies_does_not_link_the_walker(self) -> None:
        lowered = self.lower(self.write("main.cpp", NEVER_COPIES))
        for flag, is_linked in ("-UCOPIES", False), ("-DCOPIES", True):
            self.build_and_run(flag, lowered)
            symbols = self.succeed("nm", "-C", "elsewhere/program")
            self.assertEqual("mn::detail::Survey" in symbols or "mn::detail::TraceFrame" in symbols, is_linked)

    def test_the_end_of_a_vector_is_told_from_the_object_behind_it(self) -> None:
        self.assertEqual(self.build_and_run(self.lower(self.write("main.cpp", END_TO_END))), "1 1 1")

    def test_libcxx_gives_the_same_clones(self) -> None:
        case = ROOT / "tests/cases/frames/clone_streams_and_hash_tables.cpp"
        sources = [*(ROOT / "runtime/src/enumerate").glob("*.cpp"),
                   *(ROOT / "runtime/src/frames" / name for name in ("cloning.cpp", "survey.cpp"))]
        self.succeed(CLANG, "-std=c++17", "-stdlib=libc++", f"-I{INCLUDE}", self.lower(case, "-stdlib=libc++"),
                     *sources, "-o", "program")
        self.assertEqual(self.succeed(self.folder / "program"), case.with_suffix(".out").read_text())

    def test_require_copyable_names_the_local_and_the_suspension(self) -> None:
        for body, reason in [
                ("auto owned = std::make_unique<int>(); co_yield nullptr;", "'owned' is a .* cannot be copied"),
                ("std::any first = &ids[0]; co_yield nullptr;", "'first' hides an address within 'ids'"),
                ("std::deque<int> queue(1); for (int id : queue) co_yield mn::WaitForFrames(id);", "'queue' owns"),
                ("for (int id : Unseen()) co_yield mn::WaitForFrames(id);", "'Unseen', which is not known to copy"),
                ("co_await Hides(ids[0]);", "'Hides' may hide the address of an element of 'ids'")]:
            with self.subTest(body):
                source = self.write("main.cpp", RISKS.replace("BODY", body))
                self.fail_with(1, rf"main.cpp:14:{body.index('co_') + 3}: error: a snapshot at this .*{reason}",
                               TOOL, source, "-o", "out.cpp", "--require-copyable", "--", "-std=c++17")

    def test_require_copyable_looks_into_a_started_closure(self) -> None:
        start = """co_return; } void Start(mn::Scheduler& scheduler) { scheduler.StartCoroutine(
            [kept = VALUE]() MN_GENERATOR -> mn::Routine<> { co_yield mn::WaitForFrames(*kept); });"""
        command = (TOOL, "main.cpp", "-o", "out.cpp", "--require-copyable", "--", "-std=c++17")
        self.write("main.cpp", RISKS.replace("BODY", start.replace("VALUE", "std::make_unique<int>(1)")))
        self.fail_with(1, r"main.cpp:\d+:\d+: error: .*the capture 'kept' is a .* cannot be copied", *command)
        self.write("main.cpp", RISKS.replace("BODY", start.replace("VALUE", "std::make_shared<int>(1)")))
        self.succeed(*command)

    def test_require_copyable_accepts_everyday_code(self) -> None:
        body = """for (int id : ids) co_yield mn::WaitForFrames(id);
            std::unordered_map<int, int> health{{1, 2}};
            for (auto& [id, points] : health) co_yield mn::WaitForFrames(points);
            std::function<int()> first = [&] { return ids[0]; };
            std::istringstream words("a b");
            for (int id : Seen()) co_yield mn::WaitForFrames(id + first());
            mn::Finally clear{[&] { ids.clear(); }};
            co_yield mn::WaitUntil([&] { return words.eof(); });"""
        source = self.write("main.cpp", RISKS.replace("BODY", body))
        self.succeed(TOOL, source, "-o", "out.cpp", "--require-copyable", "--", "-std=c++17")

    def test_native_coroutines_are_refused(self) -> None:
        self.write("main.cpp", SECRETS)
        self.succeed(CLANG, "-std=c++20", f"-I{INCLUDE}", "main.cpp", RUNTIME, "-pthread", "-o", "program")
        self.fail_with(-signal.SIGABRT, "snapshot of Guard: it runs on the compiler's own", self.folder / "program")


if __name__ == "__main__":
    unittest.main()
