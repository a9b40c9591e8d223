#!/usr/bin/env python3
"""Check that each folder includes only itself and those above it in docs/architecture.md."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CORE = ["base", "convex", "mask", "broad", "shape", "query", "world"]
PUBLIC_ONLY = ["src/assets", "cli", "bindings", "web", "examples", "bench"]
INCLUDED_FOLDER = re.compile(r'^\s*#\s*include\s*["<](?:\.\./)*(?:src/)?(\w+)/', re.MULTILINE)


def breaches(folder: str, forbidden: list[str]) -> Iterator[str]:
    for path in sorted((ROOT / folder).rglob("*")):
        if path.suffix in (".c", ".h", ".cpp"):
            for used in INCLUDED_FOLDER.findall(path.read_text(encoding="utf-8")):
                if used in forbidden:
                    yield f"{path.relative_to(ROOT)} includes from {used}/"


def main() -> int:
    rules = {f"src/{name}": [*CORE[index + 1 :], "assets"] for index, name in enumerate(CORE)}
    rules.update(dict.fromkeys(PUBLIC_ONLY, CORE))
    found = [line for folder, banned in rules.items() for line in breaches(folder, banned)]
    print("\n".join(found) or "Every folder uses only those above it.")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
