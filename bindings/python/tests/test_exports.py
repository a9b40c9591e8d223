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
    frame = hm.Atlas({"frames": frames}, PAGE).frame("a")
    assert (frame.mask.size, frame.mask.bounds(), frame.pivot) == ((4, 6), (1, 3, 1, 2), (2, 6))


@pytest.mark.parametrize(
    ("more", "size", "bounds"),
    [
        ({"frame": {"x": 0.2, "y": 0, "w": 1.9, "h": 2.0}}, (2, 2), (0, 0, 2, 1)),
        ({"frame": {"x": 0, "y": 0, "w": 0, "h": 0}}, (0, 0), None),
        ({"spriteSourceSize": {"x": 1, "y": 0}}, (3, 2), (1, 0, 2, 1)),
        ({"spriteSourceSize": {"x": -1, "y": 1}}, (2, 3), (0, 1, 1, 1)),
    ],
)
def test_frames_that_do_not_fit_their_canvas(more, size, bounds):
    mask = hm.Atlas({"frames": {"a": entry(0, 2, 2) | more}}, PAGE).mask(0)
    assert (mask.size, mask.bounds(), mask.editable) == (size, bounds, False)


def test_a_frame_packed_as_a_polygon_leaves_out_its_neighbours():
    def mask(frame, triangles=((0, 1, 2), (0, 2, 3))):
        frames = {"a": frame | {"triangles": triangles}}
        return hm.Atlas({"frames": frames}, np.ones((2, 4), bool)).mask(0)

    upright = entry(1, 3, 2, verticesUV=[[1, 0], [2, 0], [2, 2], [1, 2]])
    turned = entry(1, 2, 3, verticesUV=[[1, 1], [3, 1], [3, 2], [1, 2]], rotated=True)
    turned["spriteSourceSize"] = {"x": 1, "y": 0}
    assert mask(upright).read() == hm.mask_from_rows(["#..", "#.."]).read()
    assert mask(turned).read() == hm.mask_from_rows(["...", "..#", "..#"]).read()
    for bad in ([0, 1, 4], [0, 1, -1], [0, 1]):
        with pytest.raises(hm.FormatError, match="3 indexes below 4"):
            mask(upright, [bad])


def test_aseprites_inner_padding_comes_off():
    trim = {"spriteSourceSize": {"x": 0, "y": 0, "w": 1, "h": 1}, "sourceSize": {"w": 1, "h": 1}}
    atlas = hm.Atlas({"frames": {"a": entry(0, 3, 3, duration=0, **trim)}}, np.eye(3, dtype=bool))
    assert (atlas.mask("a").read(), atlas.frame("a").duration_ms) == (b"\xff", 100)


@pytest.mark.parametrize(
    ("direction", "repeat", "want"),
    [
        ("forward", "0", "bbcdbcdbcdb"),
        ("reverse", "2", "ddcbdcbbbbb"),
        ("pingpong", "3", "bbcdcbcdddd"),
        ("pingpong_reverse", "2", "ddcbcdddddd"),
    ],
)
def test_aseprite_tags(direction, repeat, want):
    frames = [entry(x, 1, 2, filename=name, duration=40) for x, name in enumerate("abcd")]
    tags = [{"name": "run", "from": 1, "to": 3, "direction": direction, "repeat": repeat}]
    run = hm.Atlas({"frames": frames, "meta": {"frameTags": tags}}, PAGE).animation("run")
    assert "".join(run.frame_at(40 * step).name for step in range(-1, 10)) == want


def test_numbered_names_make_animations():
    names = ["walk_10.png", "walk_2.png", "idle.png", "jump/1", "v1.2"]
    atlas = hm.Atlas({"frames": dict.fromkeys(names, entry(0, 1, 1))}, PAGE)
    found = {it.name: [frame.index for frame in it.frames] for it in atlas.animations}
    assert found == {"walk": [1, 0], "jump": [3], "v1": [4]}
    with pytest.raises(hm.NotFoundError, match="no animation 'run'; there are 'jump'"):
        atlas.animation("run")
    with pytest.raises(LookupError, match="no frame -1"):
        atlas.frame(-1)


def test_slices():
    keys = [{"frame": i, "bounds": {"x": 1, "y": 0, "w": 2 - i, "h": 3}} for i in (1, 2)]
    keys[0]["pivot"] = {"x": 1, "y": 1}
    fist = hm.Atlas({"frames": {}, "meta": {"slices": [{"name": "fist", "keys": keys}]}}, PAGE)
    assert [fist.slice("fist").at(i) for i in range(3)] == [None, (1, (1, 0, 1, 3), (2, 1)), None]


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


def test_a_tileset_keeps_its_own_key_but_not_stale_columns():
    page = np.array([[(255, 0, 255), (0, 255, 0), (9, 9, 9)]] * 2, np.uint8)
    tileset = {"image": "art/page.png", "tilewidth": 3, "tileheight": 1}
    data = level(tileset | {"transparentcolor": "#ff00ff"})
    assert hm.tile_layer(data, "ground", "pixels", images=page, key=0x00FF00).area() == 1
    data = level(tileset | {"tilewidth": 1, "columns": 1}, data=[2, 0])
    assert hm.tile_layer(data, "ground", "pixels", images={"page.png": PAGE}).area() == 1


def test_one_way_tiles_by_their_property():
    marked = [{"id": 1, "properties": [{"name": "ledge", "type": "bool", "value": True}]}]
    world = hm.World()
    data = level({"tiles": marked}, data=[1, 2])
    world.add(hm.tile_layer(data, "ground", one_way_property="ledge"), still=True)
    jumpers = [world.add(hm.rect(x, 3, 1, 1)) for x in (10.5, 12.5)]
    assert [world.slide(it, (0, -9)).on_ceiling for it in jumpers] == [True, False]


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


def test_a_function_that_fails_matters_only_if_its_file_does():
    def unreadable(name):
        raise FileNotFoundError(name)

    data = level({"source": "a.tsx"})
    assert hm.tile_layer(data, "ground", tilesets=unreadable).area() == 4
    with pytest.raises(FileNotFoundError):
        hm.tile_layer(data, "ground", "pixels", tilesets=unreadable)
