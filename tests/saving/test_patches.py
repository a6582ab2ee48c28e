"""Saves in one build, and loads in a changed one: patches/ has a script for each kind of change."""
import unittest
from pathlib import Path

from toolbox import CLANG, GCC, INCLUDE, RUNTIME, SANITIZED_RUNTIME, SANITIZER_FLAGS, TOOL, WARNINGS, ScratchTest, run

PATCHES = Path(__file__).resolve().parent / "patches"


class Patches(ScratchTest):
    maxDiff = None

    def test_each_change_loads_or_is_refused_with_its_reason(self) -> None:
        builds = [("before", [GCC], RUNTIME), ("after", [CLANG, *SANITIZER_FLAGS], SANITIZED_RUNTIME)]
        for name, compiler, runtime in builds:
            self.succeed(*compiler, "-std=c++17", *WARNINGS, f"-I{INCLUDE}", f"-I{PATCHES}",
                         self.lower(PATCHES / f"{name}.cpp"), runtime, "-pthread", "-o", name)
        saves = self.succeed("./before").split()
        self.assertEqual(self.succeed("./after", *saves), (PATCHES / "loads.txt").read_text())

    def test_the_schemas_foretell_it(self) -> None:
        for name in "before", "after":
            self.succeed(TOOL, "schema", PATCHES / f"{name}.cpp", "-o", f"{name}.json", "--", "-std=c++17")
            self.assertEqual(self.succeed(TOOL, "schema", "--check", f"{name}.json", f"{name}.json"), "")
        result = run(TOOL, "schema", "--check", "before.json", "after.json", cwd=self.folder)
        self.assertEqual((result.stdout, result.returncode), ((PATCHES / "check.txt").read_text(), 1))


if __name__ == "__main__":
    unittest.main()
