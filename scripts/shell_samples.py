#!/usr/bin/env python3
"""Runs the shell samples of manual pages, and keeps the pictures that they draw.

Usage: scripts/shell_samples.py TOOL FOLDER PAGE...

An `sh` block must run without complaint. In a `console` block, each command must also print just
what follows it.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def samples_of(page: str) -> Iterator[tuple[str, str | None]]:
    """Each command, with its output where the page gives one."""
    for kind, block in re.findall(r"^```(sh|console)\n(.*?)^```", page, re.MULTILINE | re.DOTALL):
        if kind == "sh":
            yield block, None
        else:
            yield from re.findall(r"^\$ ((?:.*\\\n)*.*\n)((?:(?!\$ ).*\n)*)", block, re.MULTILINE)


def problem_with(command: str, wanted: str | None, tool: Path, folder: Path) -> str | None:
    """Runs a command in a folder that holds the project's art and scenes."""
    for name in ("art", "scenes"):
        if not (folder / name).exists():
            shutil.copytree(ROOT / name, folder / name)
    path = f"{tool.resolve().parent}{os.pathsep}{os.environ['PATH']}"
    run = subprocess.run(
        ["sh", "-c", command],
        cwd=folder,
        env={**os.environ, "PATH": path},
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    printed = run.stdout + run.stderr
    good = run.returncode in (0, 1) and not run.stderr if wanted is None else printed == wanted
    return None if good else f"$ {command}gave status {run.returncode} and:\n{printed}"


def problems_in(page: Path, tool: Path, folder: Path) -> list[str]:
    samples = list(samples_of(page.read_text(encoding="utf-8")))
    found = [problem_with(command, wanted, tool, folder) for command, wanted in samples]
    return [f"{page}: {problem}" for problem in found if problem]


def main(tool: Path, pictures: Path, *pages: Path) -> int:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        problems = [problem for page in pages for problem in problems_in(page, tool, folder)]
        for picture in (*folder.glob("*.png"), *folder.glob("*.svg")):
            shutil.copy(picture, pictures)
    print(*problems, sep="\n", end="", file=sys.stderr)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main(*map(Path, sys.argv[1:])) if len(sys.argv) > 3 else __doc__)
