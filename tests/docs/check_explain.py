"""Checks that the report and the diagram in docs/build-integration.md are what `movenext explain` prints."""
import argparse
import re
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "support"))
import toolbox  # noqa: E402

PAGE = toolbox.ROOT / "docs" / "build-integration.md"
DIAGRAM = PAGE.with_name("explain.svg")
EXAMPLE = re.compile(r"<!-- explained -->\n```cpp\n(?P<source>.*?)```\s*```text\n(?P<report>.*?)```", re.S)


def explain(source: str) -> tuple[str, str]:
    """Gives the report, and the diagram as SVG."""
    with tempfile.TemporaryDirectory(prefix="movenext-") as scratch:
        def output_of(*command: toolbox.Word) -> str:
            result = toolbox.run(*command, cwd=Path(scratch))
            if result.returncode != 0:
                sys.exit(result.stderr)
            return result.stdout

        Path(scratch, "door.cpp").write_text(source)
        Path(scratch, "door.dot").write_text(output_of(toolbox.TOOL, "explain", "door.cpp", "--format=dot"))
        return output_of(toolbox.TOOL, "explain", "door.cpp"), output_of("dot", "-Tsvg", "door.dot")


def words_of(diagram: str) -> list[str]:
    """The geometry differs with Graphviz's version and fonts."""
    return sorted(re.findall(r">([^<]+)</(?:text|title)>", diagram))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--update", action="store_true", help="rewrite the report and the diagram")
    update = parser.parse_args().update
    page = PAGE.read_text(encoding="utf-8")
    example, = EXAMPLE.finditer(page)
    report, diagram = explain(example["source"])
    if update:
        PAGE.write_text(page[:example.start("report")] + report + page[example.end("report"):], encoding="utf-8")
        DIAGRAM.write_text(diagram, encoding="utf-8")
    elif report != example["report"] or words_of(diagram) != words_of(DIAGRAM.read_text(encoding="utf-8")):
        print(report, "The page differs. If the change is meant, run: python3 tests/docs/check_explain.py --update")
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
