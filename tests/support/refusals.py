"""Judges a source whose lines are marked `// error: PATTERN`."""
import re
from pathlib import Path

from toolbox import Result


def expected_errors(text: str) -> dict[int, str]:
    marks = enumerate((re.search(r"// error: (.*\S)", line) for line in text.split("\n")), 1)
    return {number: mark[1] for number, mark in marks if mark}


def judge_refusal(source: Path, result: Result, output: Path) -> list[str]:
    """Gives what is wrong with the tool's answer."""
    if result.returncode != 1:
        return [f"the tool should refuse it, but ends with status {result.returncode}\n{result.stderr}"]
    faults = ["the refusal left an output"] if output.exists() else []
    for number, pattern in expected_errors(source.read_text(encoding="utf-8", errors="replace")).items():
        messages = re.findall(rf"{re.escape(source.name)}:{number}:\d+: error: (.*)", result.stderr)
        if not any(re.search(pattern, message, re.I) for message in messages):
            faults.append(f"no error on line {number} matches '{pattern}'\n{result.stderr}")
    return faults
