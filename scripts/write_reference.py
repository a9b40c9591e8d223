#!/usr/bin/env python3
"""Write docs/reference.md from the public headers, or with --check, fail if it is out of date."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PAGE = ROOT / "docs/reference.md"
HEADING = re.compile(r"^/\* ==== (.+?) =+ \*/\n", re.MULTILINE)
COMMENT = re.compile(r"^/\* (.*?) \*/\n", re.MULTILINE | re.DOTALL)

INTRODUCTION = """\
# C reference

Every public call and type. `scripts/write_reference.py` writes this page from the headers.
[What the answers mean](meanings.md) has the definitions and limits.
"""


def prose(comment: str) -> str:
    return re.sub(r"^ \* ?", "", comment, flags=re.MULTILINE)


def blocks_of_section(text: str) -> list[str]:
    """Comments at the margin become prose, and what lies between them becomes code."""
    blocks = []
    for index, part in enumerate(COMMENT.split(text)):
        if index % 2:
            blocks.append(prose(part))
        elif part.strip():
            blocks.append("```h\n" + part.strip().replace("HM_API ", "") + "\n```")
    return blocks


def blocks_of_header(name: str) -> list[str]:
    text = (ROOT / "include/hitmask" / name).read_text(encoding="utf-8")
    opening, *sections = HEADING.split(text[: text.rindex("#ifdef __cplusplus")])
    summary = re.sub(r" \* SPDX.*\n?", "", COMMENT.findall(opening)[0])
    blocks = [f"## `<hitmask/{name}>`", prose(summary).strip()]
    for title, body in zip(sections[::2], sections[1::2], strict=True):
        blocks += [f"### {title}", *blocks_of_section(body)]
    return blocks


def main() -> None:
    headers = ["hitmask.h", "assets.h", "formats.h", "reader.h"]
    blocks = [block for name in headers for block in blocks_of_header(name)]
    page = INTRODUCTION + "\n" + "\n\n".join(blocks) + "\n"
    if "--check" not in sys.argv:
        PAGE.write_text(page, encoding="utf-8")
    elif PAGE.read_text(encoding="utf-8") != page:
        sys.exit("docs/reference.md is out of date: run scripts/write_reference.py")


if __name__ == "__main__":
    main()
