#!/usr/bin/env python3
"""Fail if a binding neither uses a public C call nor says why it leaves it out.

Usage: check_bindings.py [BINDING...]

Each folder of bindings/ has a file left-out.txt. Its line `sources: GLOB...` names the binding's
code, and a call that this code mentions outside comments is bound. Every other line is
`CALL...: reason`, where a call may have a *. Lines that start with # are comments.
"""

import re
import sys
from collections.abc import Iterator
from fnmatch import filter as matching
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
COMMENT = re.compile(r"/\*.*?\*/|(?<!\S)(?://|--\s|#\s)[^\n]*", re.DOTALL)


def code_of(path: Path) -> str:
    return COMMENT.sub("", path.read_text("utf-8"))


def public_calls() -> set[str]:
    headers = "".join(map(code_of, ROOT.glob("include/hitmask/*.h")))
    return set(re.findall(r"^HM_API [^(;]*?(hm_\w+)\(", headers, re.MULTILINE))


def read_list(path: Path) -> dict[str, str]:
    lines = [it for it in path.read_text("utf-8").splitlines() if it and not it.startswith("#")]
    return {before: after.strip() for before, _, after in (it.partition(":") for it in lines)}


def problems(listing: Path, calls: set[str]) -> Iterator[str]:
    if not listing.exists():
        yield "there is no such file"
        return
    reasons = read_list(listing)
    sources = [
        it for glob in reasons.pop("sources", "").split() for it in listing.parent.glob(glob)
    ]
    unbound = calls - set(re.findall(r"hm_\w+", " ".join(map(code_of, sources))))
    listed: set[str] = set()
    for patterns, reason in reasons.items():
        if not reason:
            yield f"{patterns} has no reason"
        for pattern in patterns.split():
            listed.update(matching(unbound, pattern))
            if not matching(unbound, pattern):
                yield f"{pattern} is listed, but it is bound or is no public call"
    for call in sorted(unbound - listed):
        yield f"{call} is neither bound nor listed"


def main(names: list[str]) -> None:
    calls = public_calls()
    names = names or sorted(it.name for it in (ROOT / "bindings").iterdir() if it.is_dir())
    listings = [f"bindings/{name}/left-out.txt" for name in names]
    if found := [f"{it}: {problem}" for it in listings for problem in problems(ROOT / it, calls)]:
        sys.exit("\n".join(found))
    print(f"All {len(calls)} public calls are bound or listed in: {', '.join(names)}")


if __name__ == "__main__":
    main(sys.argv[1:])
