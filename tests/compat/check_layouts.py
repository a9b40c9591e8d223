#!/usr/bin/env python3
"""Check that each struct of release 0.1 keeps its fields in place, and gains none in its padding.

An old program leaves anything in the padding, which ASan cannot tell from a field.
"""

import re
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
TARGETS = ["x86_64-linux-gnu", "i386-linux-gnu", "wasm32"]
# Only the library allocates these, so their padding is its own.
HANDED_OUT = {"hm_object"}
RECORD = re.compile(r"\| (hm_\w+)\n(.*?)\[sizeof=(\d+)", re.DOTALL)
FIELD = re.compile(r"^ *(\d+) \|   (\S.*)$", re.MULTILINE)


def layouts(include, target, names):
    """Give each struct's size and its fields, as (offset, declaration)."""
    probes = [f"char size_of_{name}[sizeof({name})];" for name in names]
    command = ["clang", f"--target={target}", "-ffreestanding", f"-I{include}", "-fsyntax-only"]
    command += ["-Xclang", "-fdump-record-layouts", "-xc", "-"]
    source = "\n".join(["#include <hitmask/assets.h>", *probes])
    printed = subprocess.check_output(command, input=source, text=True)
    printed = printed.replace("struct hm_", "hm_")
    return {
        name: (int(size), {(int(offset), field) for offset, field in FIELD.findall(body)})
        for name, body, size in RECORD.findall(printed)
    }


def faults(target):
    headers = "".join(path.read_text("utf-8") for path in (HERE / "0.1/hitmask").glob("*.h"))
    names = re.findall(r"^} (hm_\w+);", headers, re.MULTILINE)
    old = layouts(HERE / "0.1", target, names)
    new = layouts(HERE.parent.parent / "include", target, names)
    for name in names:
        size, fields = old[name]
        changed = fields - new[name][1] if name in HANDED_OUT else fields ^ new[name][1]
        for offset, field in sorted(changed):
            if offset < size:
                yield f"{name} on {target}: `{field}` changes the {size} bytes that 0.1 had"


if __name__ == "__main__":
    found = [fault for target in TARGETS for fault in faults(target)]
    print("\n".join(found) or "Every struct of 0.1 keeps its layout.")
    sys.exit(bool(found))
