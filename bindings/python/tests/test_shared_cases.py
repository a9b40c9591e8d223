import json
import re
import shlex
import subprocess
import sys
from functools import cache
from pathlib import Path

import PIL.Image
import pytest

import hitmask


def lines_of(shared):
    files = sorted(shared.glob("cases/*.jsonl"))
    return [line for file in files for line in file.read_text("utf-8").splitlines() if line]


def test_cases_without_files_pass_through_query(shared, tmp_path):
    lines = [line for line in lines_of(shared) if not re.search('"(image|atlas|map)":', line)]
    (tmp_path / "cases.jsonl").write_text("\n".join(lines), "utf-8")
    command = shlex.join([sys.executable, str(Path(__file__).with_name("answer_queries.py"))])
    checker = [sys.executable, shared / "check-cases", command, tmp_path / "cases.jsonl"]
    run = subprocess.run(checker, capture_output=True, text=True, check=False)
    assert run.stdout == f"{len(lines)} passed, 0 failed\n", run.stderr


@cache
def parsed(path):
    return json.loads(path.read_text("utf-8"))


@cache
def image(path):
    return PIL.Image.open(path).convert("RGBA")


@cache
def atlas(path, threshold, key):
    return hitmask.Atlas(parsed(path), lambda name: image(path.parent / name), threshold, key=key)


def atlas_frame(path, item):
    return atlas(path, item.get("threshold", 0), item.get("key")).mask(item["frame"])


@cache
def layer(path, name, solid, threshold, key):
    """Return None for a layer that needs more than JSON and this Python's codecs."""
    data = parsed(path)
    sources = [entry.get("source", "") for entry in data["tilesets"]]
    found = [it for it in data["layers"] if it["name"] == name]
    if (
        (solid != "tiles" and any(source.endswith(".tsx") for source in sources))
        or any(it["type"] != "tilelayer" for it in found)
        or any(it.get("compression") == "zstd" and sys.version_info < (3, 14) for it in found)
    ):
        return None
    return hitmask.tile_layer(
        data,
        name,
        solid,
        images=lambda name: image(path.parent / name),
        tilesets=lambda name: parsed(path.parent / name),
        threshold=threshold,
        key=key,
    )


def map_layer(path, item):
    solid = item.get("solid", "tiles")
    return layer(path, item["layer"], solid, item.get("threshold", 0), item.get("key"))


@pytest.mark.parametrize(("kind", "load"), [("atlas", atlas_frame), ("map", map_layer)])
def test_json_exports_have_the_areas_and_bounds_of_the_cases(shared, kind, load):
    checked = 0
    for case in map(json.loads, lines_of(shared)):
        name, want = case["a"].get(kind, ""), case["want"]
        if not name.endswith((".json", ".tmj")) or "area" not in want or [*case["b"]] != ["rect"]:
            continue
        if shape := load(shared / "cases" / name, case["a"]):
            found = hitmask.shared(shape, None, hitmask.rect(*case["b"]["rect"]), None)
            area, bounds = (found.area, list(found.bounds)) if found else (0, None)
            assert area == pytest.approx(want["area"], rel=1.1e-3, abs=2e-3), case["id"]
            assert bounds == pytest.approx(want.get("bounds", bounds), abs=1e-3), case["id"]
            checked += 1
    assert checked > 100
