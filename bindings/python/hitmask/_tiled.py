"""A tile layer from Tiled JSON."""

import base64
import importlib
import posixpath
import sys
import zlib
from array import array
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any, Literal, TypeAlias, get_args

from ._core import MAX_CELLS, MAX_SIDE, LimitError
from ._files import FormatError, Json, Linked, follow, image_finder, linked_path, not_found, reading
from ._masks import index_of
from ._pixels import Image, Key
from ._shape import Tiles
from ._shapes import TILE_ID_BITS, Tile, tiles
from ._tileset import Tileset
from ._values import Region, Vec

Solid: TypeAlias = Literal["tiles", "pixels", "shapes"]
_ZLIB_OR_GZIP = zlib.MAX_WBITS | 32


def _layers(parent: Json, path: str = "", at: Vec = (0, 0)) -> Iterator[tuple[str, Json, Vec]]:
    """Yield each layer with its path and its offset, which adds up through groups."""
    for layer in parent["layers"]:
        offset = (at[0] + layer.get("offsetx", 0), at[1] + layer.get("offsety", 0))
        if layer["type"] == "group":
            yield from _layers(layer, f"{path}{layer['name']}/", offset)
        elif layer["type"] == "tilelayer":
            yield path + layer["name"], layer, offset


def _find_layer(data: Json, name: str) -> tuple[Json, Vec]:
    layers = list(_layers(data))
    for path, layer, offset in layers:
        if path == name or path.endswith(f"/{name}"):
            return layer, offset
    raise not_found("tile layer", name, [path for path, _, _ in layers])


def _zstd_decompressor() -> Any:
    try:
        return importlib.import_module("compression.zstd").ZstdDecompressor()
    except ImportError:
        raise FormatError("zstd needs Python 3.14; save the map with zlib instead") from None


def _unpack(packed: bytes, compression: str, size: int) -> bytes:
    """Unpack no more than shows whether there are exactly `size` bytes."""
    if compression not in ("zlib", "gzip", "zstd"):
        raise FormatError(f"the compression {compression!r} is unknown")
    reader = _zstd_decompressor() if compression == "zstd" else zlib.decompressobj(_ZLIB_OR_GZIP)
    try:
        unpacked: bytes = reader.decompress(packed, size + 4)
    except Exception as error:  # each codec has its own class
        raise FormatError(f"the {compression} data is damaged: {error}") from error
    if not reader.eof and len(unpacked) <= size:
        raise FormatError(f"the {compression} data is cut short")
    return unpacked


def _decode(chunk: Json, compression: str) -> "array[int]":
    data, count = chunk["data"], chunk["width"] * chunk["height"]
    if isinstance(data, str):
        packed = base64.b64decode(data)
        cells = array("I", _unpack(packed, compression, 4 * count) if compression else packed)
        if sys.byteorder == "big":
            cells.byteswap()
    else:
        cells = array("I", data)
    if len(cells) != count:
        raise FormatError(f"the data does not hold {chunk['width']} by {chunk['height']} cells")
    return cells


def _extent(chunks: list[Json]) -> Region:
    if any(chunk["width"] < 0 or chunk["height"] < 0 for chunk in chunks):
        raise FormatError("a width or height is negative")
    x = min((chunk["x"] for chunk in chunks), default=0)
    y = min((chunk["y"] for chunk in chunks), default=0)
    width = max((chunk["x"] + chunk["width"] - x for chunk in chunks), default=0)
    height = max((chunk["y"] + chunk["height"] - y for chunk in chunks), default=0)
    if max(width, height) > MAX_SIDE or width * height > MAX_CELLS:
        raise LimitError(
            f"it spans {width} by {height} cells; the limit is {MAX_SIDE} a side"
            f" and {MAX_CELLS} in all"
        )
    return Region(x, y, width, height)


def _cells(layer: Json) -> tuple["array[int]", Region]:
    chunks = layer.get("chunks", [{**layer, "x": 0, "y": 0}])
    extent = _extent(chunks)
    cells = array("I", [0]) * (extent.width * extent.height)
    for chunk in chunks:
        decoded, width = _decode(chunk, layer.get("compression", "")), chunk["width"]
        for row in range(chunk["height"]):
            start = (chunk["y"] - extent.y + row) * extent.width + chunk["x"] - extent.x
            cells[start : start + width] = decoded[row * width : (row + 1) * width]
    return cells, extent


def _tileset_finder(
    data: Json, images: Linked | Image, tilesets: Linked
) -> Callable[[int], tuple[Tileset, int]]:
    """Return a function from a tile id to its tileset and its index there."""
    entries = {entry["firstgid"]: entry for entry in data.get("tilesets", ())}
    find_image = image_finder(images)

    @cache
    def load(first: int) -> Tileset:
        source = entries[first].get("source")
        tileset = follow(tilesets, source, "tilesets") if source else entries[first]
        return Tileset(tileset, posixpath.dirname(linked_path("", source or "")), find_image)

    def find(tile_id: int) -> tuple[Tileset, int]:
        first = max((first for first in entries if first <= tile_id), default=None)
        if first is None:
            raise FormatError("it is in no tileset")
        return load(first), tile_id - first

    return find


def _tile_ids(cells: Iterable[int]) -> list[int]:
    return sorted({cell & TILE_ID_BITS for cell in set(cells)} - {0})


def _describe(
    tileset: Tileset, index: int, solid: Solid, cell: Vec, threshold: int, key: Key
) -> Tile | None:
    """Return what is solid of a tile, or None if nothing is."""
    if solid == "tiles":
        return Tile()
    pixels = solid == "pixels"
    shape = tileset.art(index, threshold, key) if pixels else tileset.collision_shapes(index)
    return tileset.place(index, shape, cell) if shape else None


def tile_layer(
    json: Json,
    layer: str,
    solid: Solid = "tiles",
    *,
    images: Linked | Image = None,
    tilesets: Linked = None,
    threshold: int = 0,
    key: Key = None,
    one_way_property: str | None = None,
    editable: bool = False,
) -> Tiles:
    """Return a tile layer of a parsed Tiled JSON map as one seamless shape, in map pixels.

    `layer` is a name, or a path through groups such as "Level/Ground". `solid` is "tiles" for whole
    cells, "pixels" for the art, or "shapes" for the collision shapes drawn on the tiles.
    `images` and `tilesets` map each path, relative to the map, to an image or to a parsed external
    tileset; each may be a function. They are asked only for what the layer uses.
    The tiles on which the bool `one_way_property` is true stop `World.slide` only from above.
    """
    index_of(solid, get_args(Solid), "solid")
    with reading(f"layer {layer!r}"):
        if (orientation := json.get("orientation", "orthogonal")) != "orthogonal":
            raise FormatError(f"{orientation} maps are not supported, only orthogonal")
        found, offset = _find_layer(json, layer)
        cells, extent = _cells(found)
        cell = (json["tilewidth"], json["tileheight"])
        find_tileset = _tileset_finder(json, images, tilesets)
        listed: dict[int, Tile] = {}
        for tile_id in _tile_ids(cells) if solid != "tiles" or one_way_property else ():
            with reading(f"tile {tile_id}"):
                tileset, index = find_tileset(tile_id)
                if tile := _describe(tileset, index, solid, cell, threshold, key):
                    listed[tile_id] = tile._replace(one_way=tileset.flag(index, one_way_property))
        return tiles(
            cells,
            *cell,
            listed,
            columns=extent.width,
            origin=(offset[0] + extent.x * cell[0], offset[1] + extent.y * cell[1]),
            unlisted_empty=solid != "tiles",
            editable=editable,
        )
