"""The rows that time the tool and the compiler, and the measuring of a command."""
import os
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

import toolbox
from results import Row

Command = list[toolbox.Word]

RUNTIME_INCLUDE = "#include <movenext/movenext.hpp>\n"
USUAL_INCLUDES = "".join(f"#include <{name}>\n" for name in ("algorithm", "map", "memory", "string", "vector"))
FLAGS = [f"-I{toolbox.INCLUDE}"]


@dataclass(frozen=True)
class Cost:
    seconds: float
    peak_megabytes: float


def cost_of(command: Command) -> Cost:
    """Counts the CPU time of the command and of its children. Ends the script if the command fails."""
    with tempfile.TemporaryFile() as printed, subprocess.Popen(command, stdout=printed, stderr=printed) as process:
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode != 0:
            printed.seek(0)
            raise SystemExit(f"{' '.join(map(str, command))} ends with status {process.returncode}\n"
                             f"{printed.read(4000).decode(errors='replace')}")
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def best_milliseconds(commands: dict[str, Command], repeats: int) -> dict[str, float]:
    rounds = [{side: cost_of(command).seconds for side, command in commands.items()} for _ in range(repeats)]
    return {side: 1000 * min(seconds[side] for seconds in rounds) for side in commands}


def generators(count: int) -> str:
    return "".join(f"""MN_GENERATOR mn::Enumerator<int> Lengths{index}(int count) {{
  std::string text;
  for (int step = 0; step < count; step++) {{
    text += 'x';
    if (step % 2 == 0) co_yield static_cast<int>(text.size());
  }}
  co_yield {index};
}}
""" for index in range(count))


GAME = """#include <string>
#include <vector>
struct Enemy { int health = 10; double x = 0; std::string name; std::vector<int> path; };
void Say(const std::string& text);
bool Sees(const Enemy& enemy);
"""

BODIES = ["""  for (int step = 0; step < count; step++) {
    enemy.x += mn::Time().deltaTime;
    co_yield nullptr;
  }
  co_yield mn::WaitForSeconds(0.5);
""", """  std::string line = enemy.name + " wakes";
  co_yield mn::WaitForSeconds(count);
  Say(line);
  co_yield mn::WaitUntil([&] { return Sees(enemy); });
""", """  std::vector<int> path = enemy.path;
  for (int stop : path) {
    enemy.x = stop;
    co_yield mn::WaitForFrames(count);
  }
""", """  mn::Finally rest{[&] { enemy.health = count; }};
  co_await PREVIOUS(enemy, count - 1);
  while (Sees(enemy)) co_yield nullptr;
"""]


def routines(count: int) -> str:
    return "".join(f"MN_GENERATOR mn::Routine<> Script{index}(Enemy& enemy, int count) {{\n  enemy.health += {index};\n"
                   f"{BODIES[index % len(BODIES)].replace('PREVIOUS', f'Script{index - 1}')}}}\n"
                   for index in range(count))


def plain_functions(count: int) -> str:
    return "".join(f"""int Rank{index}(std::vector<std::string> names) {{
  std::map<std::string, int> ranks;
  std::sort(names.begin(), names.end());
  for (const std::string& name : names) ranks[name] += {index};
  return ranks["first"];
}}
""" for index in range(count))


def lowering_rows(tool: Path, folder: Path, repeats: int) -> list[Row]:
    """Both sides parse as C++20, since the compiler cannot read a generator in any earlier standard."""
    rows = []
    for name, title, count, target in [("lowering", "Lower a file of 10 generators and 30 functions", 10, 1.0),
                                       ("lowering_none", "Lower a file with no generator in reach", 0, 3.0)]:
        source = folder / f"{name}.cpp"
        source.write_text(RUNTIME_INCLUDE + USUAL_INCLUDES + generators(count) + plain_functions(30))
        commands: dict[str, Command] = {
            "movenext": [tool, source, "-o", folder / "lowered.cpp", "--", "-std=c++20", *FLAGS],
            "clang -fsyntax-only": [toolbox.CLANG, "-fsyntax-only", "-std=c++20", *FLAGS, source]}
        rows.append(Row(name, title, "ms", f"tool, Clang {toolbox.CLANG_MAJOR}", target,
                        best_milliseconds(commands, repeats)))
    return rows


def compile_rows(tool: Path, compiler: str, level: str, folder: Path, repeats: int) -> list[Row]:
    """The baseline is the same source, built with the compiler's own coroutines."""
    source, lowered = folder / "routines.cpp", folder / "routines.lowered.cpp"
    source.write_text(RUNTIME_INCLUDE + GAME + routines(40))
    cost_of([tool, source, "-o", lowered, "--", "-std=c++17", *FLAGS])

    def compiling(standard: str, file: Path, output: str) -> Command:
        return [compiler, f"-std={standard}", level, *FLAGS, "-c", file, "-o", folder / output]

    times = best_milliseconds({"output": compiling("c++17", lowered, "ours.o"),
                               "step": [tool, "compile", "--", *compiling("c++17", source, "step.o")],
                               "native": compiling("c++20", source, "native.o")}, repeats)
    ours, native = ((folder / name).stat().st_size / 1024 for name in ("ours.o", "native.o"))
    build = f"{Path(compiler).name} {level}"
    return [Row("compile", "Compile the output for 40 routines", "ms", build, 0.8,
                {"movenext": times["output"], "C++20": times["native"]}),
            Row("compile_step", "Lower and compile 40 routines", "ms", build, 0,
                {"movenext": times["step"], "C++20": times["native"]}),
            Row("compile_size", "The object file of 40 routines", "KiB", build, 0.67,
                {"movenext": ours, "C++20": native})]


def include_rows(compiler: str, build: str, folder: Path, repeats: int) -> list[Row]:
    def compiling(name: str, text: str) -> Command:
        (folder / name).write_text(text)
        return [compiler, "-std=c++17", "-O2", *FLAGS, "-c", folder / name, "-o", folder / "included.o"]

    return [Row(name, f"Compile {what} with the runtime included", "ms", build, 0, best_milliseconds(
        {"movenext": compiling("with.cpp", RUNTIME_INCLUDE + text), "without it": compiling("without.cpp", text)},
        repeats)) for name, what, text in [("include_empty", "an empty file", ""),
                                           ("include_usual", "five standard headers", USUAL_INCLUDES)]]
