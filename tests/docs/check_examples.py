"""Lowers and compiles every ```cpp block of README.md and docs/*.md, or of the pages that are named.

A block follows the runtime's header and the common standard ones. It may hold declarations, or the statements
of a Routine. What it takes for granted goes in a comment just above it, which readers do not see:

    <!-- given: struct Door { mn::Routine<> Open(); }; -->

A line that ends in `// error: PATTERN` must be refused. A ```text block under `<!-- lowered -->` must be a part of
what the tool makes of the example before it.
"""
import re
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "support"))
import toolbox  # noqa: E402
from refusals import expected_errors, judge_refusal  # noqa: E402

BLOCK = re.compile(r"(?:<!-- given:((?:(?!-->).)*)-->\s*)?^ *```(?:cpp|c\+\+)\n(.*?)^ *```", re.S | re.M)
LOWERED = re.compile(r"<!-- lowered -->\n```text\n(.*?)```", re.S)
HEADERS = ["movenext/movenext.hpp", "cstdio", "future", "memory", "optional", "string", "vector"]
PRELUDE = "".join(f"#include <{header}>\n" for header in HEADERS)


def faults_of(text: str) -> list[str]:
    with tempfile.TemporaryDirectory(prefix="movenext-") as scratch:
        source, output = Path(scratch, "example.cpp"), Path(scratch, "example.lowered.cpp")
        source.write_text(text, encoding="utf-8")
        result = toolbox.run(toolbox.TOOL, source, "-o", output, "--", "-std=c++17")
        if expected_errors(text):
            return judge_refusal(source, result, output)
        if result.returncode == 0:
            result = toolbox.run(toolbox.GCC, "-std=c++17", "-fsyntax-only", f"-I{toolbox.INCLUDE}", output)
        return [result.stderr] if result.returncode != 0 else []


def faults_of_block(given: str, code: str) -> list[str]:
    as_declarations = faults_of(f"{PRELUDE}{given}\n{code}")
    if not as_declarations:
        return []
    as_statements = faults_of(f"{PRELUDE}{given}\nMN_GENERATOR mn::Routine<> Example() {{\n{code}co_return;\n}}\n")
    return as_statements and ["as declarations:", *as_declarations, "as statements:", *as_statements]


def faults_of_listing(code: str, listing: str) -> list[str]:
    with tempfile.TemporaryDirectory(prefix="movenext-") as scratch:
        source, output = Path(scratch, "example.cpp"), Path(scratch, "example.lowered.cpp")
        source.write_text(PRELUDE + code, encoding="utf-8")
        result = toolbox.run(toolbox.TOOL, source, "-o", output, "--no-line-directives", "--", "-std=c++17")
        lowered = output.read_text(encoding="utf-8") if result.returncode == 0 else result.stderr
    return [] if " ".join(listing.split()) in " ".join(lowered.split()) else ["the tool now writes:", lowered]


def main() -> int:
    manual = [*toolbox.ROOT.glob("README.md"), *sorted(toolbox.ROOT.glob("docs/*.md"))]
    count = failures = 0
    for page in [Path(name) for name in sys.argv[1:]] or manual:
        text = page.read_text(encoding="utf-8")
        for block in BLOCK.finditer(text):
            count += 1
            faults = faults_of_block(block[1] or "", block[2])
            following = BLOCK.search(text, block.end())
            if listing := LOWERED.search(text, block.end(), following.start() if following else len(text)):
                faults += faults_of_listing(block[2], listing[1])
            if faults:
                failures += 1
                line = text.count("\n", 0, block.start(2))
                print(f"FAILED {page.name}:{line}", *faults, sep="\n", flush=True)
    print(f"{count - failures} of {count} examples compile")
    return 0 if count and not failures else 1


if __name__ == "__main__":
    sys.exit(main())
