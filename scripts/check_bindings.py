#!/usr/bin/env python3
"""Fail if a binding neither uses a public C call nor says why it leaves it out, or renames it.

Usage: check_bindings.py [BINDING...]

Each folder of bindings/ has a file left-out.txt. Its line `sources: GLOB...` names the binding's
code, and a call that this code mentions outside comments is bound. Every other line is
`CALL...: reason`, where a call may have a *. Lines that start with # are comments.

A call of hitmask.h that is bound keeps its name, in the language's case, less "hm_" and perhaps
the type whose method it is: hm_world_ray_any is `ray_any` or `rayAny`.
"""

import re
import sys
from collections.abc import Iterator
from fnmatch import filter as matching
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
COMMENT = re.compile(r"/\*.*?\*/|(?<!\S)(?://|--\s|#\s)[^\n]*", re.DOTALL)

# Where each binding declares its public names, and what comes before a function's and a method's.
DECLARATIONS = {
    "js": ("src/*.ts", r"export (?:function|const) ", r"  (?:get |static )?(?=\w+[(<])"),
    "lua": ("types/*.lua", r"function hm\.", r"function \w+:"),
    "python": ("hitmask/*.py", r'    "(?=\w+",$)', r"    def "),
}
# These become constructors, finalisers, properties, or forms of another call.
WITHOUT_OWN_NAME = (
    "hm_version hm_alloc hm_free hm_*_free hm_world_new hm_snapshot_new hm_shape_retain"
    " hm_shape_release hm_shape_is_editable hm_world_body_count hm_pose_at hm_pose_make"
    " hm_polygon_with_holes hm_polygon_corners hm_polygons_* hm_mask_from_* hm_mask_*_in"
    " hm_world_pair_users"
)


def code_of(path: Path) -> str:
    return COMMENT.sub("", path.read_text("utf-8"))


def public_calls(header: str = "*.h") -> set[str]:
    headers = "".join(map(code_of, ROOT.glob(f"include/hitmask/{header}")))
    return set(re.findall(r"^HM_API [^(;]*?(hm_\w+)\(", headers, re.MULTILINE))


def read_list(path: Path) -> dict[str, str]:
    lines = [it for it in path.read_text("utf-8").splitlines() if it and not it.startswith("#")]
    return {before: after.strip() for before, _, after in (it.partition(":") for it in lines)}


def declared(code: str, before: str) -> set[str]:
    names = re.findall(rf"^{before}(\w+)", code, re.MULTILINE)
    return {re.sub("[A-Z]", r"_\g<0>", name).lower() for name in names}


def renamed(binding: Path, bound: set[str]) -> Iterator[str]:
    glob, before_function, before_method = DECLARATIONS[binding.name]
    code = "\n".join(map(code_of, binding.glob(glob)))
    functions, methods = declared(code, before_function), declared(code, before_method)
    exempt = {call for pattern in WITHOUT_OWN_NAME.split() for call in matching(bound, pattern)}
    for call in sorted(bound - exempt):
        name = call.removeprefix("hm_")
        if name not in functions | methods and name.partition("_")[2] not in methods:
            yield f"{call} is bound, but not under its own name"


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
    yield from renamed(listing.parent, public_calls("hitmask.h") - unbound)


def main(names: list[str]) -> None:
    calls = public_calls()
    names = names or sorted(it.name for it in (ROOT / "bindings").iterdir() if it.is_dir())
    listings = [f"bindings/{name}/left-out.txt" for name in names]
    if found := [f"{it}: {problem}" for it in listings for problem in problems(ROOT / it, calls)]:
        sys.exit("\n".join(found))
    print(f"All {len(calls)} public calls are bound or listed in: {', '.join(names)}")


if __name__ == "__main__":
    main(sys.argv[1:])
