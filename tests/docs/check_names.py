"""Checks that each link in the manual leads somewhere, and that each file and example that it names exists."""
import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]
CODE = re.compile(r"^ *```.*?^ *```", re.S | re.M)
PATH = re.compile(r"(?<![\w./-])(?:tool|runtime|tests|examples|docs)/[\w./-]*\w")


def anchors_of(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)", CODE.sub("", page.read_text(encoding="utf-8")), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def faults_of(page: Path) -> list[str]:
    text = page.read_text(encoding="utf-8")
    faults = [f"there is no {path}" for path in PATH.findall(text) if not (ROOT / path).exists()]
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", re.sub(r"`[^`]*`", "", CODE.sub("", text))):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        if not target.exists() or (anchor and anchor not in anchors_of(target)):
            faults.append(f"the link to {link} leads nowhere")
    return [f"{page.relative_to(ROOT)}: {fault}" for fault in faults]


if __name__ == "__main__":
    sys.exit("\n".join(fault for page in PAGES for fault in faults_of(page)) or None)
