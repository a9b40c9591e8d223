import base64
import gzip
import struct
import zlib

import numpy as np
import pytest

import hitmask as hm

PAGE = np.array([[1, 1, 0, 0], [0, 0, 0, 1]], bool)


def entry(x, width, height, **more):
    return {"frame": {"x": x, "y": 0, "w": width, "h": height}, **more}


def test_a_trimmed_turned_frame_comes_out_upright_with_its_pivot():
    trim = {"spriteSourceSize": {"x": 1, "y": 2}, "sourceSize": {"w": 4, "h": 6}}
    frames = {"a": entry(0, 1, 3, rotated=True, pivot={"x": 0.5, "y": 1}, **trim)}
    frame = hm.Atlas({"frames": frames}, PAGE)["a"]
    assert (frame.mask.size, frame.mask.bounds(), frame.pivot) == ((4, 6), (1, 3, 1, 2), (2, 6))


@pytest.mark.parametrize(
    ("direction", "want"),
    [("forward", "bcd"), ("reverse", "dcb"), ("pingpong", "bcdc"), ("pingpong_reverse", "dcbc")],
)
def test_aseprite_tags(direction, want):
    frames = [entry(x, 1, 2, filename=name, duration=40) for x, name in enumerate("abcd")]
    tags = [{"name": "run", "from": 1, "to": 3, "direction": direction}]
    atlas = hm.Atlas({"frames": frames, "meta": {"frameTags": tags}}, PAGE)
    assert "".join(frame.name for frame in atlas.animations["run"]) == want
    assert (list(atlas), atlas.frames[0].duration_ms) == (list("abcd"), 40)


@pytest.mark.parametrize(
    ("data", "images", "words"),
    [
        ({}, PAGE, "atlas: 'frames' is missing"),
        ({"frames": {"a": entry(3, 2, 2)}}, PAGE, "frame 'a'.*region"),
        ({"frames": {"a": {"frame": None}}}, PAGE, "frame 'a'"),
        ({"frames": {}, "meta": {"image": "x.png"}}, {}, "lacks 'x.png'"),
        ({"textures": [{"image": name, "frames": []} for name in "xy"]}, PAGE, "several images"),
    ],
)
def test_a_bad_atlas_is_named(data, images, words):
    with pytest.raises(hm.HitmaskError, match=words):
        hm.Atlas(data, images)


def level(tileset=None, **layer):
    tileset = tileset or {"image": "page.png", "tilewidth": 2, "tileheight": 2}
    ground = {"type": "tilelayer", "name": "ground", "width": 2, "height": 1, "data": [1, 0]}
    return {
        "tilewidth": 2,
        "tileheight": 2,
        "tilesets": [{"firstgid": 1, **tileset}],
        "layers": [{"type": "group", "name": "all", "offsetx": 10, "layers": [ground | layer]}],
    }


def packed(compress, cells=(0, 2)):
    return base64.b64encode(compress(struct.pack(f"<{len(cells)}I", *cells))).decode()


@pytest.mark.parametrize(
    "layer",
    [
        {"data": [0, 2]},
        {"data": packed(bytes), "compression": ""},
        {"data": packed(zlib.compress), "compression": "zlib"},
        {"data": packed(gzip.compress), "compression": "gzip"},
        {"offsety": 6, "chunks": [{"x": 1, "y": -3, "width": 1, "height": 1, "data": [2]}]},
    ],
)
def test_each_way_to_store_cells(layer):
    assert hm.tile_layer(level(**layer), "ground").bounds() == (12, 0, 2, 2)
    art = hm.tile_layer(level(**layer), "all/ground", "pixels", images=PAGE)
    assert art.bounds() == (13, 1, 1, 1)


def test_an_external_tileset_with_shapes_and_flips():
    shapes = {"objects": [{"x": 1, "y": 0, "width": 2, "height": 1, "rotation": 90}]}
    tileset = {"image": "../page.png", "tilewidth": 2, "tileheight": 2}
    tileset["tiles"] = [{"id": 0, "objectgroup": shapes}]
    data = level({"source": "sets/a.tsj"}, data=[1 | hm.TILE_FLIP_X, 2])
    files = {"tilesets": {"sets/a.tsj": tileset}, "images": {"page.png": PAGE}}
    assert hm.tile_layer(data, "ground", "shapes", **files).bounds() == (11, 0, 1, 2)
    assert hm.tile_layer(data, "ground", "pixels", **files).area() == 3


def test_tiles_scaled_to_the_grid():
    tileset = {"image": "page.png", "tilewidth": 4, "tileheight": 2, "tilerendersize": "grid"}
    assert hm.tile_layer(level(tileset), "ground", "pixels", images=PAGE).area() == 1.5


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (level() | {"orientation": "isometric"}, "isometric"),
        (level(name="floor"), "all/floor"),
        (level(data=[1]), "2 by 1 cells"),
        (level(data=packed(zlib.compress, [1] * 9999), compression="zlib"), "2 by 1 cells"),
        (level(data=packed(bytes), compression="zlib"), "damaged"),
        (level(width=10**6), "limit"),
        (level({"source": "a.tsj"}), "lacks 'a.tsj'"),
        (level(), "tile 1: `images` lacks 'page.png'"),
    ],
)
def test_a_bad_map_is_named(data, words):
    with pytest.raises(hm.HitmaskError, match=words):
        hm.tile_layer(data, "ground", "pixels")
