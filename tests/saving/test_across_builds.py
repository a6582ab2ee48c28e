"""Plays the random game in builds that differ in compiler, optimisation, standard and the width of a pointer."""
import json
import os
import platform
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from toolbox import CLANG, GCC, INCLUDE, RUNTIME, RUNTIME_BATCHES, TOOL, WARNINGS, ScratchTest, Word, run

HERE = Path(__file__).resolve().parent
BUILDS: dict[str, tuple[list[str], list[Path]]] = {
    "gcc": ([GCC, "-std=c++17", "-O0"], [RUNTIME]),
    "clang": ([CLANG, "-std=c++20", "-O2", "-funsigned-char"], [RUNTIME]),
}
if platform.machine() == "x86_64":
    # The kernel's headers serve both widths. The package that links them there excludes cross compilers.
    BUILDS["narrow"] = ([CLANG, "-std=c++17", "-m32", "-msse2", "-idirafter/usr/include/x86_64-linux-gnu"],
                        RUNTIME_BATCHES)

# Reads a save with nothing but a CBOR library and docs/save-format.md.
DECODER = """
import cbor2, json, sys, zlib
data = open(sys.argv[1], "rb").read()
magic, version, body, crc = cbor2.loads(data)
assert crc == zlib.crc32(data[:-5]).to_bytes(4, "big")
functions = [body["names"][body["points"][each[1][0]][0]] for each in body["coroutines"] if each[0] is not None]
print(json.dumps([magic, version, functions, len(set(body["names"])) == len(body["names"])]))
"""


def python_with_cbor() -> str:
    """The system's package is for the system's Python, which may not be this one."""
    return next(each for each in ("python3", "/usr/bin/python3") if run(each, "-c", "import cbor2").returncode == 0)


class AcrossBuilds(ScratchTest):
    def build(self, name: str) -> None:
        compiler, runtime = BUILDS[name]

        def compile_one(source: Path) -> Word:
            if source == RUNTIME:
                return source
            launcher: list[Word] = [TOOL, "compile", "--"] if source.parent == HERE else []
            built = f"{name}-{source.parent.name}-{source.stem}.o"
            self.succeed(*launcher, *compiler, *WARNINGS, f"-I{INCLUDE}", "-c", source, "-o", built)
            return built

        with ThreadPoolExecutor(os.cpu_count()) as pool:
            objects = pool.map(compile_one, [HERE / "game.cpp", HERE / "player.cpp", *runtime])
            self.succeed(*compiler, *objects, "-pthread", "-o", name)

    def test_every_build_writes_the_same_bytes_and_goes_on_from_the_others_and_from_format_1(self) -> None:
        for name in BUILDS:
            self.build(name)
        for seed in range(1, 13):
            runs = {self.succeed(f"./{name}", f"{name}.save", "save", str(seed), str(7 * seed)) for name in BUILDS}
            self.assertEqual(len({(self.folder / f"{name}.save").read_bytes() for name in BUILDS}), 1, seed)
            runs |= {self.succeed(f"./{name}", f"{other}.save", "load") for name in BUILDS for other in BUILDS}
            self.assertEqual(len(runs), 1, seed)
        kept = sorted(HERE.glob("format*/*.save"))
        self.assertTrue(kept)
        for save in kept:
            for name in BUILDS:
                traces = [line.split()[0] for line in self.succeed(f"./{name}", save, "load").splitlines()]
                self.assertEqual(traces, save.with_suffix(".trace").read_text().split())

    def test_a_cbor_library_reads_what_dump_shows(self) -> None:
        for save in HERE.glob("format1/*.save"):
            dumped = json.loads(self.succeed(TOOL, "dump", save))["coroutines"]
            functions = [each["tasks"][0]["frame"]["function"].rsplit("(", 1)[0] for each in dumped if "tasks" in each]
            self.assertTrue(functions)
            self.assertEqual(json.loads(self.succeed(python_with_cbor(), "-c", DECODER, save)),
                             ["movenext", 1, functions, True])


if __name__ == "__main__":
    unittest.main()
