"""Runs clang-format, clang-tidy, flake8, mypy and shellcheck on the project's own code.

usage: lint.py BUILD_DIR [CHECK...], where BUILD_DIR is configured and has a compile_commands.json
"""
import json
import os
import shlex
import subprocess
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
# Inputs for the tool, which are odd on purpose, and its output.
EXEMPT = [ROOT / "tests" / "cases", ROOT / "tests" / "golden", ROOT / "tests" / "libraries"]
PARSE_GENERATORS = ["-Xclang", "-fcoroutines", "-DMN_PARSE_ONLY"]

Command = list[str]


def files_named(*patterns: str) -> list[Path]:
    return sorted(file for folder in ("tool", "runtime", "tests", "examples") for pattern in patterns
                  for file in (ROOT / folder).rglob(pattern)
                  if not any((parent / "CMakeCache.txt").exists() for parent in file.parents if ROOT in parent.parents))


def cpp_files(*patterns: str) -> list[Path]:
    return [file for file in files_named(*patterns) if not any(folder in file.parents for folder in EXEMPT)]


def parse_flags(entry: dict[str, str]) -> list[str]:
    words = shlex.split(entry["command"])
    return [word for word in words[1:words.index("-o")] if not word.startswith(("-W", "-O", "-DNDEBUG"))]


def tidy_commands(build: Path) -> list[Command]:
    """A batch that includes sources is checked whole, since HeaderFilterRegex takes in every file of ours."""
    entries = {Path(entry["file"]): entry for entry in json.loads((build / "compile_commands.json").read_text())}
    batches = [*(file for file in entries if file.parent.name == "Unity"), build / "tests" / "runtime_core.cpp"]
    batched_text = "".join(batch.read_text() for batch in batches)
    sources = [file for file in cpp_files("*.cpp") if f'"{file}"' not in batched_text]

    # A source that only a custom command builds takes the flags of a neighbour.
    flags_in_folder: dict[Path, list[str]] = defaultdict(list)
    for file, entry in entries.items():
        flags_in_folder[file.parent] = parse_flags(entry)
    commands = []
    for file in [*batches, *sources]:
        flags = parse_flags(entries[file]) if file in entries else flags_in_folder[file.parent]
        commands.append(["clang-tidy-19", "--quiet", f"--config-file={ROOT / '.clang-tidy'}", str(file), "--",
                         "-std=gnu++17", *flags, f"-I{ROOT / 'runtime' / 'include'}", *PARSE_GENERATORS])
    return commands


def passes(command: Command) -> bool:
    result = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8", errors="replace", check=False,
                            env={**os.environ, "MYPYPATH": str(ROOT / "tests" / "support")})
    if result.returncode != 0:
        print(f"FAILED {' '.join(command[:4])}\n{result.stdout}{result.stderr}", flush=True)
    return result.returncode == 0


def main() -> int:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    build = Path(sys.argv[1]).resolve()
    scripts = [str(file) for file in files_named("*.py")]
    # Conan fixes their name, and mypy takes only one module of a name at a time.
    recipes = [name for name in scripts if name.endswith("conanfile.py")]
    others = [name for name in scripts if name not in recipes]
    mypy = ["mypy", "--strict", f"--cache-dir={build / 'mypy'}"]
    checks = {
        "format": [["clang-format-19", "--dry-run", "--Werror", *map(str, cpp_files("*.cpp", "*.hpp"))]],
        "python": [["flake8", *scripts], *([*mypy, *group] for group in [others, *([name] for name in recipes)])],
        "shell": [["shellcheck", "setup.sh", ".ci/run"]],
        "tidy": tidy_commands(build),
    }
    commands = [command for name in sys.argv[2:] or checks for command in checks[name]]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(passes, commands))
    print(f"{sum(results)} of {len(results)} lint runs passed")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
