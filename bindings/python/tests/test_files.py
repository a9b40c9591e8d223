import io
import json
import pickle
import subprocess
import sys
import zipfile
import zlib
from pathlib import Path

import numpy as np
import PIL.Image
import pytest

import hitmask as hm

FIXTURES = Path(__file__).resolve().parents[3] / "tests/assets/fixtures"
LEVEL = FIXTURES / "levels/platformer.tmx"
XML = """<?xml version="1.0" encoding="UTF-16"?>
<TextureAtlas imagePath="page.png"><SubTexture name="é" x="1" y="0" width="2" height="1"/>
</TextureAtlas>"""
JSON = (
    '{"frames": {"é": {"frame": {"x": 1, "y": 0, "w": 2, "h": 1}}}, "meta": {"image": "page.png"}}'
)
GDX = "page.png\nsize: 4, 1\né\n  bounds: 1, 0, 2, 1\n"


def in_memory(content):
    assets = hm.Assets(read=lambda path: None)
    assets.add("art/it", content)
    assets.add(Path("art/page.png"), np.array([[1, 0, 1, 1]], bool))
    return assets


@pytest.mark.parametrize("text", [XML, JSON, GDX])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_an_atlas_from_memory_as_people_save_it(text, encoding, newline):
    assets = in_memory((newline + text.replace("\n", newline)).encode(encoding))
    atlas = assets.atlas("art/it")
    assert (atlas.mask("é").read(), atlas.warnings) == (b"\x00\xff", [])
    assert assets.paths == ["art/it", "art/page.png"]


def test_text_and_parsed_json_may_be_added_too():
    for content in (JSON, json.loads(JSON), bytearray(JSON.encode())):
        assert in_memory(content).atlas("art/it").mask(0).count == 1


def test_a_missing_file_may_be_added_afterwards():
    assets = in_memory(JSON.replace("page.png", "late.png"))
    with pytest.raises(hm.FileError):
        assets.atlas("art/it")
    assets.add("art/late.png", np.ones((1, 4), bool))
    assert assets.atlas("art/it").mask(0).count == 2


def test_frames_that_share_a_name_are_all_kept():
    frame = '"a": {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}'
    text = f'{{"frames": {{{frame}, {frame}}}, "meta": {{"image": "page.png"}}}}'
    assert len(in_memory(text).atlas("art/it").frames) == 2


@pytest.mark.parametrize(
    ("content", "error", "words"),
    [
        (
            "\n\n" + JSON[:40],
            hm.FormatError,
            "art/it:3: cannot be read as JSON: the file is cut off",
        ),
        ('{\n"frames" 1}', hm.FormatError, "art/it:2: cannot be read as JSON"),
        ('{"frames": NaN}', hm.FormatError, "cannot be read as JSON"),
        (b'{"\xe9": 1}', hm.FormatError, "UTF-8"),
        ('{"a":' + "[" * 100_000, hm.LimitError, "nest"),
        ("<a>\n<b></a>", hm.FormatError, "art/it:2: cannot be read as XML: a closing tag"),
        ("<a>" * 100_000, hm.LimitError, "nest"),
        ('<!DOCTYPE a [<!ENTITY b "c">]><a/>', hm.FormatError, "DOCTYPE"),
        ("", hm.FormatError, "empty"),
        ({"frames": {1, 2}}, hm.FormatError, "not set"),
        (JSON.replace("page.png", "gone.png"), hm.FileError, "gone.png: cannot be opened"),
        ((FIXTURES / "images/step.png").read_bytes(), hm.FormatError, "not an atlas"),
    ],
    ids=range(12),
)
def test_a_damaged_file_is_named_with_its_cause(content, error, words):
    with pytest.raises(error, match=words):
        in_memory(content).atlas("art/it")


def test_a_file_is_found_as_windows_or_macos_would(tmp_path):
    for name in ("a.PNG", "e\u0301.png"):
        (tmp_path / name).write_bytes((FIXTURES / "images/step.png").read_bytes())
    assert [hm.load_mask(tmp_path / name).count for name in ("a.png", "é.png")] == [3, 3]


def test_a_read_hook_may_be_an_archive(tmp_path):
    with zipfile.ZipFile(tmp_path / "game.zip", "w") as archive:
        for name in ("platformer.tmx", "tiles.tsx", "tiles.png"):
            archive.write(LEVEL.with_name(name), f"levels/{name}")
    with zipfile.ZipFile(tmp_path / "game.zip") as archive:
        assets = hm.Assets(archive.read)
        area = assets.map("levels/platformer.tmx").shape("ground", "pixels").area()
        with pytest.raises(hm.FileError, match=r"gone\.tmx"):
            assets.map("gone.tmx")
    assert area == hm.load_map(LEVEL).shape("ground", "pixels").area() > 0


def test_a_map_gives_its_layers_objects_and_cells():
    level = hm.load_map(LEVEL)
    layer, ground = level.layer("ground"), level.shape("ground", "shapes_or_tiles")
    assert (level.orientation, level.cell_size, level.warnings) == ("orthogonal", (8, 8), [])
    assert (layer.kind, ground.area(), level.cell_box(2, 1)) == ("tiles", 368, (16, 8, 8, 8))
    spikes = level.shape(layer, "shapes_or_tiles", classes="Spike")
    assert spikes.bounds() == (16, 6, 8, 2)
    own = layer.shape("shapes_or_tiles", classes="Spike", editable=True)
    assert (own.bounds(), own.editable, spikes.editable) == (spikes.bounds(), True, False)
    assert level.shape(0, "shapes_or_tiles", classes={"Spike", "Ladder"}, invert=True).area() == 288
    hit = hm.ray((20, -5), (0, 20), spikes)
    cell = layer.trace(spikes, hit.member_b, hit.point)
    assert (cell[:2], level.tile_class(cell.tile), layer.get(2, 0)) == ((2, 0), "Spike", cell.tile)
    assert layer.overlapping(ground, hm.circle(20, 7, 0.5)) == [cell]
    assert layer.trace(spikes, None, (0, 0)) is None
    door = level.layer("things").object("door")
    assert door.shape().bounds() == level.shape("things").member(door.index).shape.bounds(
        level.shape("things").member(door.index).pose
    )
    with pytest.raises(hm.NotFoundError, match='did you mean "ground"'):
        level.layer("grond")


def test_both_spellings_of_a_map_have_the_same_properties():
    xml, plain = (hm.load_map(FIXTURES / f"levels/properties.{it}") for it in ("tmx", "tmj"))
    assert xml.properties == plain.properties
    assert {dict, list} <= set(map(type, xml.properties.values()))


def test_an_animation_says_which_frame_it_lacks():
    atlas = pickle.loads(pickle.dumps(hm.load_atlas(FIXTURES / "faults/untidy.json")))
    broken = next(it for it in atlas.animations if not it.frames)
    with pytest.raises(hm.FormatError, match='unknown frame "b"'):
        atlas.animation(broken.name)
    assert atlas.warnings


def test_images_and_their_limits(root):
    sheet = hm.Sheet(cell_width=48, cell_height=32)
    assert hm.load_mask(root / "art/bat_sheet.png", sheet=sheet, frame=1).size == (48, 32)
    with pytest.raises(hm.LimitError, match="over the limit"):
        hm.Assets(max_pixels=100).mask(root / "art/ship.png")
    assets = hm.Assets()
    assert assets.mask(FIXTURES / "faults/bad-checksum.png").count == 3
    assert "checksum" in assets.warnings[0]
    assets.add("cut.png", (root / "art/ship.png").read_bytes()[:-20])
    with pytest.raises(hm.FormatError, match=r"cut\.png: .*cut off"):
        assets.mask("cut.png")


def test_a_png_is_not_held_to_pillows_limit(monkeypatch):
    monkeypatch.setattr(PIL.Image, "MAX_IMAGE_PIXELS", 1)
    assert hm.load_mask(FIXTURES / "images/step.png").count == 3


def test_a_true_colour_png_does_without_a_damaged_palette():
    file, palette = io.BytesIO(), b"PLTE" + bytes(3)
    PIL.Image.new("RGB", (2, 1)).save(file, "PNG")
    chunk = (3).to_bytes(4) + palette + (zlib.crc32(palette) ^ 1).to_bytes(4)
    png, header_end = file.getvalue(), 33
    assets = in_memory(png[:header_end] + chunk + png[header_end:])
    assert assets.mask("art/it").count == 2
    assert "checksum of its PLTE" in assets.warnings[0]


def test_pygame_alone_reads_images(root, monkeypatch):
    want = hm.load_mask(root / "art/ship.png").read()
    monkeypatch.setitem(sys.modules, "PIL.Image", None)
    assets = hm.Assets()
    assert (assets.mask(root / "art/ship.png").read(), assets.warnings) == (want, [])
    assert assets.mask(FIXTURES / "images/step.tga").count == 3
    assert "install Pillow" in assets.warnings[0]
    monkeypatch.setitem(sys.modules, "pygame", None)
    with pytest.raises(hm.FormatError, match="needs the package Pillow or pygame"):
        hm.load_mask(root / "art/ship.png")


def test_query_takes_paths_and_numpy_values():
    step = {"image": FIXTURES / "images/step.png", "at": np.array([1, 1], np.float32)}
    answer = hm.query({"id": 2**60 + 1, "a": step, "b": step, "ask": ("area",)})
    assert answer == {"id": 2**60 + 1, "area": 3}
    assert "not set" in hm.query({"a": {1}})["error"]


def test_threads_that_load_images_leave_stdout_alone(root):
    code = """import threading, hitmask as hm
threads = [threading.Thread(target=hm.load_mask, args=["art/ship.png"]) for _ in range(4)]
for step in (threading.Thread.start, threading.Thread.join):
    list(map(step, threads))
print("loaded")"""
    assert subprocess.check_output([sys.executable, "-c", code], cwd=root, text=True) == "loaded\n"


def test_a_frame_needs_a_sheet(root):
    with pytest.raises(hm.HitmaskError, match="no sheet"):
        hm.load_mask(root / "art/ship.png", frame=3)
