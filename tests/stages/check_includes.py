"""Checks that the tool's includes point one way: a stage may use only those before it."""
import re
import sys
from pathlib import Path

TOOL = Path(__file__).resolve().parents[2] / "tool"
STAGES = ["source", "analysis", "lifetime", "find", "check", "plan", "verify", "emit", "lowering", "explain", "driver"]


def main() -> int:
    faults = [f"{folder.name}/ has no place in the order" for folder in TOOL.iterdir()
              if folder.is_dir() and folder.name not in STAGES]
    files = 0
    for position, stage in enumerate(STAGES):
        for file in sorted((TOOL / stage).rglob("*.?pp")):
            files += 1
            faults += [f"{stage}/{file.name} includes a header of {included}/, which comes later"
                       for included in re.findall(r'^#include "(\w+)/', file.read_text(encoding="utf-8"), re.M)
                       if included in STAGES[position + 1:]]
    print(*faults, f"{files} files checked", sep="\n")
    return 0 if files and not faults else 1


if __name__ == "__main__":
    sys.exit(main())
