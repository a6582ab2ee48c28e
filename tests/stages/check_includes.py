"""Checks that includes point one way: a folder may use only those before it, and none of their private parts."""
import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
ORDERS = {
    "tool": ["source", "analysis", "copying", "lifetime", "find", "check", "plan", "check_plan", "verify", "emit",
             "lowering", "saves", "explain", "driver"],
    "runtime/src": ["enumerate", "schedule", "frames", "save"],
}
PASS_FOLDERS = ("plan/passes/spill/", "plan/passes/copying/", "plan/passes/saving/")
# What the tool is built with, of the runtime's sources.
SAVE_FORMAT = {f"save/{name}.hpp" for name in ("cbor", "file", "matching", "schema", "sums")}


def faults_in(top: Path, order: list[str]) -> list[str]:
    faults = [f"{folder} has no place in the order" for folder in top.iterdir()
              if folder.is_dir() and folder.name not in order]
    for position, folder in enumerate(order):
        files = sorted((top / folder).rglob("*.?pp"))
        if not files:
            faults.append(f"{top / folder} has no sources")
        faults += [f"{file} includes a header of {included}/, which comes later" for file in files
                   for included in re.findall(r'^#include "(?:\.\./)?(\w+)/', file.read_text(encoding="utf-8"), re.M)
                   if included in order[position + 1:]]
    return faults


def is_private(header: str, includer: str) -> bool:
    """Both are named from tool/."""
    if header.startswith("plan/passes/"):
        if not includer.startswith("plan/passes/") and includer != "plan/planner.cpp":
            return True
        return any(header.startswith(folder) and not includer.startswith(folder) for folder in PASS_FOLDERS)
    return header.split("/")[0] in ("..", *ORDERS["runtime/src"]) and header not in SAVE_FORMAT


def private_includes(tool: Path) -> list[str]:
    return [f"{file} includes {header}, which is private to another part" for file in sorted(tool.rglob("*.?pp"))
            for header in re.findall(r'^#include "(.+)"', file.read_text(encoding="utf-8"), re.M)
            if is_private(header, file.relative_to(tool).as_posix())]


def includes_of_walkers(sources: Path) -> list[str]:
    return [f"{file} includes {header}, which is for frames/ and save/"
            for folder in ("enumerate", "schedule") for file in sorted((sources / folder).glob("*.?pp"))
            for header in re.findall(r'^#include "movenext/detail/(save/.*|frames/(?:tracing|copier).hpp)"',
                                     file.read_text(encoding="utf-8"), re.M)]


if __name__ == "__main__":
    found = [fault for top, order in ORDERS.items() for fault in faults_in(ROOT / top, order)]
    sys.exit("\n".join(found + private_includes(ROOT / "tool") + includes_of_walkers(ROOT / "runtime/src")) or None)
