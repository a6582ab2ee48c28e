"""Checks that includes point one way: a folder may use only those before it."""
import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
ORDERS = {
    "tool": ["source", "analysis", "copying", "lifetime", "find", "check", "plan", "verify", "emit", "lowering",
             "saves", "explain", "driver"],
    "runtime/src": ["enumerate", "schedule", "frames", "save"],
}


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


if __name__ == "__main__":
    sys.exit("\n".join(fault for top, order in ORDERS.items() for fault in faults_in(ROOT / top, order)) or None)
