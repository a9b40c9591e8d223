#!/usr/bin/env python3
"""Check the order of the folders in src/folders.txt, and that no modules form a circle."""

import re
import sys
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SOURCE = ROOT / "src"
CORE = (SOURCE / "folders.txt").read_text(encoding="utf-8").split()
READERS = ["formats", "assets"]
PUBLIC_ONLY = ["src/formats", "src/assets", "cli", "bindings", "web", "examples", "bench"]
INCLUDE = re.compile(r'^\s*#\s*include\s*["<](?:\.\./)*(?:src/)?(\w+)/(\w+)', re.MULTILINE)
DEFINITION = re.compile(r"^(?!static|typedef)\w[\w *]*?\b(hm_\w+)\([^;{]*\{", re.MULTILINE)
PROTOTYPE = re.compile(r"^\w[^;{}=#]*\);", re.MULTILINE)
COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)


def c_files(folder: Path) -> Iterator[tuple[Path, str]]:
    for path in sorted(folder.rglob("*")):
        if path.suffix in (".c", ".h", ".cpp"):
            yield path, COMMENT.sub("", path.read_text(encoding="utf-8"))


def forbidden_includes(folder: str, forbidden: list[str]) -> Iterator[str]:
    for path, text in c_files(ROOT / folder):
        for used, _ in INCLUDE.findall(text):
            if used in forbidden:
                yield f"{path.relative_to(ROOT)} includes from {used}/"


def core_dependencies() -> dict[str, set[str]]:
    """A module is a .c file with its header. It depends on what it includes or calls."""
    texts: dict[str, str] = {}
    for folder in CORE:
        for path, text in c_files(SOURCE / folder):
            module = f"{folder}/{path.stem}"
            texts[module] = texts.get(module, "") + text
    owners = {name: module for module, text in texts.items() for name in DEFINITION.findall(text)}
    graph = {}
    for module, text in texts.items():
        included = {"/".join(parts) for parts in INCLUDE.findall(text)}
        names = re.findall(r"\bhm_\w+", PROTOTYPE.sub("", text))
        called = {owners.get(name, module) for name in names}
        graph[module] = (included | called) & texts.keys() - {module}
    return graph


def dependency_faults(graph: dict[str, set[str]]) -> Iterator[str]:
    for module, used in graph.items():
        for other in sorted(used):
            if CORE.index(other.split("/")[0]) > CORE.index(module.split("/")[0]):
                yield f"{module} uses {other}, which is in a later folder"
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as circle:
        yield "These modules form a circle: " + " uses ".join(reversed(circle.args[1]))


def main() -> int:
    rules = {f"src/{name}": READERS for name in CORE} | dict.fromkeys(PUBLIC_ONLY, CORE)
    rules["src/formats"] = [*CORE, "assets"]
    found = [line for name, banned in rules.items() for line in forbidden_includes(name, banned)]
    found += dependency_faults(core_dependencies())
    print("\n".join(found) or "Every folder uses only those above it, and there is no circle.")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
