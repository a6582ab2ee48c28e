"""What only the tool or a whole program shows: dump, schema, the examples, and other builds."""
import json
import signal
import subprocess
import sys
import unittest.mock
from pathlib import Path

from toolbox import BUILD, CLANG, GCC, INCLUDE, ROOT, RUNTIME, TOOL, WARNINGS, ScratchTest, Word

sys.path.insert(0, str(ROOT / "tests/integration"))
from projects import ProjectTest  # noqa: E402

KEPT = Path(__file__).resolve().parent / "format1"

SHOP = """
    #include <cstdio>
    #include <map>
    #include <optional>
    #include <movenext/movenext.hpp>
    #include <movenext/save.hpp>
    enum class Mood { Calm, Angry };
    struct Shop { std::vector<int> prices{3, 4}; };
    MN_GENERATOR MN_SAVEABLE mn::Routine<> Haggle(int& price, Mood mood, std::map<std::string, float> offers,
                                                  std::optional<std::string> note) {
      MN_POINT("thinking") co_yield mn::WaitForSeconds(1.5);
      price += static_cast<int>(mood) + offers.size() + note.has_value();
    }
    int main() {
      Shop shop;
      mn::Names names;
      names.Add("shop", shop);
      mn::Scheduler scheduler;
      scheduler.StartCoroutine(Haggle(shop.prices[1], Mood::Angry, {{"a \\"b\\"", 0.5F}}, "\\xFF"));
      auto bytes = mn::Save(scheduler, names);
      std::FILE* file = std::fopen("shop.save", "wb");
      std::fwrite(bytes.data(), 1, bytes.size(), file);
      std::fclose(file);
      std::printf("%zu loaded\\n", mn::Load(scheduler, bytes, names).loaded);
      std::fflush(stdout);
      bytes.pop_back();
      mn::Load(scheduler, bytes, names);
    }
    """


class Programs(ScratchTest):
    def test_without_exceptions_or_rtti_it_saves_and_a_refusal_aborts(self) -> None:
        flags = ["-std=c++17", "-fno-exceptions", "-fno-rtti"]
        lowered = self.lower(self.write("main.cpp", SHOP), *flags)
        self.succeed(GCC, *flags, *WARNINGS, f"-I{INCLUDE}", lowered, RUNTIME, "-pthread", "-o", "program")
        self.fail_with(-signal.SIGABRT, "1 loaded\nthe save is damaged or cut short", self.folder / "program")
        self.assertEqual(json.loads(self.succeed(TOOL, "dump", "shop.save"))["coroutines"], [{
            "coroutine": 0, "owner": 0, "tasks": [{
                "frame": {
                    "function": "Haggle(int&, Mood, std::map<std::string, float>, std::optional<std::string>)",
                    "point": "thinking",
                    "locals": {"price": "&shop.prices[1]", "mood": "Angry", "offers": [{"key": 'a "b"', "value": 0.5}],
                               "note": {"value": {"bytes": "FF"}}}},
                "wait": "seconds", "deadline": 1.5, "slack": unittest.mock.ANY}]}])

    def test_native_mode_is_not_supported(self) -> None:
        self.succeed(CLANG, "-std=c++20", f"-I{INCLUDE}", self.write("main.cpp", SHOP),
                     RUNTIME, "-pthread", "-o", "program")
        self.fail_with(-signal.SIGABRT, "(?s)mn::NotSupported.*cannot be saved or loaded", self.folder / "program")

    def test_a_program_that_never_saves_links_none_of_it(self) -> None:
        self.assertNotIn("mn::detail::save::", self.succeed("nm", "-C", BUILD / "examples/rollback/rollback"))
        self.assertIn("mn::detail::save::", self.succeed("nm", "-C", BUILD / "examples/quest/quest_shipped"))

    def test_dump_prints_nothing_of_a_bad_file(self) -> None:
        whole = next(KEPT.glob("*.save")).read_bytes()
        for content, message in (b"", "cut short"), (whole[:-9], "CRC is wrong"), (b"words", "not a movenext save"):
            self.write("bad.save", content)
            printed = self.fail_with(1, f"cannot read 'bad.save': .*{message}", TOOL, "dump", "bad.save")
            self.assertTrue(printed.startswith("movenext: error"))
        self.fail_with(2, "missing.save", TOOL, "dump", "missing.save")

    def test_schema_refuses_bad_input_and_keeps_the_users_files(self) -> None:
        source = self.write("main.cpp", SHOP)
        self.fail_with(2, "would replace the source", TOOL, "schema", source, "-o", source, "--", "-std=c++17")
        self.write("twin.cpp", SHOP)
        self.fail_with(1, "/main.cpp:8 and .*/twin.cpp:8 would both be saved as 'Haggle", TOOL, "schema", source,
                       "twin.cpp", "-o", "schema.json", "--", "-std=c++17")
        self.succeed(TOOL, "schema", source, "-o", "schema.json", "--", "-std=c++17")
        text = self.read("schema.json")
        self.write("edited.json", b"\xEF\xBB\xBF" + text.replace("\n", "\r\n").encode())
        self.succeed(TOOL, "schema", "--check", "edited.json", "schema.json")
        for bad, message in [(text[:-20], "Unterminated|Expected|EOF"), ("{}", "not as"), ("[" * 100_000, "EOF"),
                             (text.replace('"type": 0', '"type": 999'), "not as"),
                             (text.replace('Schema": 1', 'Schema": 2'), "a later movenext")]:
            self.fail_with(2, f"bad.json' is not a schema: .*({message})", TOOL, "schema", "--check",
                           self.write("bad.json", bad), "schema.json")
        self.fail_with(2, "needs two schemas", TOOL, "schema", "--check", "schema.json")

    def test_the_quest_goes_on_in_the_patched_release(self) -> None:
        quest = BUILD / "examples/quest"
        printed = "".join(self.succeed(quest / name, "my.save") for name in ("quest_shipped", "quest_patched"))
        self.assertEqual(printed.splitlines(), [
            "day 0: Maud wants five wolves dead", "day 2: wolf 1", "day 3: wolf 2", "saved in mid-quest",
            "day 4: wolf 3, and the bounty is 15", "day 5: wolf 4, and the bounty is 20",
            "day 6: Maud pays, and throws in a pelt", "the quest is over"])

    def test_a_write_that_is_cut_off_keeps_the_old_save(self) -> None:
        program = BUILD / "examples/quest/quest_shipped"
        self.succeed(program, "my.save")
        before = (self.folder / "my.save").read_bytes()
        self.fail_with(-signal.SIGXFSZ, "^$", "prlimit", "--fsize=100", "--core=0", program, "my.save")
        self.assertEqual((self.folder / "my.save").read_bytes(), before)


PATROL = """
    #include <cstdio>
    #include <movenext/movenext.hpp>
    #include <movenext/save.hpp>
    MN_GENERATOR MN_SAVEABLE static mn::Routine<> Patrol() { co_yield nullptr; std::puts("WORD"); }
    """
START = 'extern "C" void StartNAME(mn::Scheduler& scheduler) { scheduler.StartCoroutine(Patrol()); }'
PATROLS = """
    #include <cstdio>
    #include <movenext/movenext.hpp>
    #include <movenext/save.hpp>
    extern "C" void Startx(mn::Scheduler&), Starty(mn::Scheduler&);
    int main() {
      mn::Scheduler scheduler;
      Startx(scheduler);
      Starty(scheduler);
      try {
        mn::Load(scheduler, mn::Save(scheduler, {}), {});
        scheduler.Tick(0.1);
      } catch (const mn::NotSaveable& error) {
        std::puts(error.what());
      }
    }
    """


class Namesakes(ScratchTest):
    REFUSAL = "Patrol.*has the name of a function in another file"

    def lower_in(self, folder: str, source: str, name: str) -> Path:
        output = self.folder / f"out/{name}/lowered.cpp"
        output.parent.mkdir(parents=True)
        self.succeed(TOOL, source, "-o", output, "--", "-std=c++17", cwd=folder)
        return output

    def write_sources(self) -> None:
        for name in "xy":
            self.write(f"{name}/ai.cpp", PATROL.replace("WORD", name) + START.replace("NAME", name))

    def play(self, *words: Word) -> str:
        return self.build_and_run(self.write("main.cpp", PATROLS), *words)

    def as_module(self, lowered: Path) -> Path:
        module = lowered.with_suffix(".so")
        self.succeed(GCC, "-std=c++17", "-shared", "-fPIC", f"-I{INCLUDE}", lowered, "-o", module)
        return module

    def test_two_files_are_refused_though_only_a_literal_differs_and_they_are_spelled_alike(self) -> None:
        self.write_sources()
        self.assertRegex(self.play(*(self.lower_in(name, "ai.cpp", name) for name in "xy")), self.REFUSAL)

    def test_two_files_are_refused_in_two_modules(self) -> None:
        self.write_sources()
        modules = [self.as_module(self.lower_in(".", f"{name}/ai.cpp", name)) for name in "xy"]
        self.assertRegex(self.play(*modules), self.REFUSAL)

    def test_the_later_module_of_one_file_counts(self) -> None:
        modules = []
        for name, source in ("x", "game/ai.cpp"), ("y", str(self.folder / "game/ai.cpp")):
            self.write("game/ai.cpp", PATROL.replace('puts("WORD")', 'puts("old")' if name == "x" else 'printf("new ")')
                       + START.replace("NAME", name))
            modules.append(self.as_module(self.lower_in(".", source, name)))
        # Of those that a program is linked with, the first is initialised last.
        self.assertEqual(self.play(*reversed(modules)), "new new ")

    def test_a_header_is_one_file_by_any_path(self) -> None:
        self.write("common/ai.hpp", PATROL)
        (self.folder / "link").symlink_to("common")
        for name, folder in ("x", "common"), ("y", "link"):
            self.write(f"{name}/ai.cpp", f'#include "../{folder}/ai.hpp"\n' + START.replace("NAME", name))
        self.assertEqual(self.play(*(self.lower_in(".", f"{name}/ai.cpp", name) for name in "xy")), "WORD\nWORD\n")


class Projects(ProjectTest):
    def test_scripts_go_on_in_a_rebuilt_module_and_cmake_foretells_what_cannot(self) -> None:
        self.install()
        for file in (ROOT / "examples/hot_reload").iterdir():
            self.write(f"game/{file.name}", file.read_bytes())
        self.write("game/CMakeLists.txt", self.read("game/CMakeLists.txt") + """
set_target_properties(hot_scripts PROPERTIES UNITY_BUILD ON)
movenext_schema(ship TARGETS hot_scripts OUTPUT "${CMAKE_SOURCE_DIR}/shipped.json")
movenext_schema(check TARGETS hot_scripts OUTPUT next.json CHECK shipped.json)""")
        self.configure()
        self.build("--target", "all", "ship")
        scripts = self.read("game/scripts.cpp")
        with subprocess.Popen([self.folder / "build/hot_reload"], stdout=subprocess.PIPE, encoding="utf-8") as host:
            try:
                assert host.stdout is not None
                lines = (line.strip() for _, line in zip(range(600), host.stdout))
                self.write("game/scripts.cpp", scripts.replace('MN_POINT("', 'MN_POINT("far '))
                self.fail_with(1, r'Patrol\(Stage&\) at east \(1\): cannot load: it has no MN_POINT',
                               "cmake", "--build", "build", "--target", "check")
                self.assertRegex(next(line for line in lines if "reloaded" in line), "^not reloaded: .*no MN_POINT")
                self.assertIn("the guard walks", next(lines))

                self.write("game/scripts.cpp", scripts.replace("walks", "runs"))
                self.build("--target", "check")
                last = [line for line in iter(lambda: next(lines), "reloaded")][-1].split()
                east = last[-1] == "east"
                self.assertEqual(next(lines),
                                 f"lap {int(last[1][:-1]) + (not east)}: the guard runs {'west' if east else 'east'}")
            finally:
                host.kill()


if __name__ == "__main__":
    unittest.main()
