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

from ._core import MAX_CELLS, MAX_SIDE, HitmaskError, LimitError
from ._files import Json, Linked, follow, image_finder, reading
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
    found = [it for it in layers if it[0] == name] or [it for it in layers if it[1]["name"] == name]
    if not found:
        raise HitmaskError(f"there is no such tile layer; the map has {[it[0] for it in layers]}")
    return found[0][1:]


def _zstd_decompressor() -> Any:
    try:
        return importlib.import_module("compression.zstd").ZstdDecompressor()
    except ImportError:
        raise HitmaskError("zstd needs Python 3.14; save the map with zlib instead") from None


def _unpack(packed: bytes, compression: str, size: int) -> bytes:
    """Unpack no more than shows whether there are exactly `size` bytes."""
    index_of(compression, ("zlib", "gzip", "zstd"), "compression")
    reader = _zstd_decompressor() if compression == "zstd" else zlib.decompressobj(_ZLIB_OR_GZIP)
    try:
        unpacked: bytes = reader.decompress(packed, size + 4)
    except Exception as error:  # each codec has its own class
        raise HitmaskError(f"the {compression} data is damaged: {error}") from error
    if not reader.eof and len(unpacked) <= size:
        raise HitmaskError(f"the {compression} data is cut short")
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
        raise HitmaskError(f"the data does not hold {chunk['width']} by {chunk['height']} cells")
    return cells


def _extent(chunks: list[Json]) -> Region:
    if any(chunk["width"] < 0 or chunk["height"] < 0 for chunk in chunks):
        raise HitmaskError("a width or height is negative")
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
        return Tileset(tileset, posixpath.dirname(source or ""), find_image)

    def find(tile_id: int) -> tuple[Tileset, int]:
        first = max((first for first in entries if first <= tile_id), default=None)
        if first is None:
            raise HitmaskError("it is in no tileset")
        return load(first), tile_id - first

    return find


def _tile_ids(cells: Iterable[int]) -> list[int]:
    return sorted({cell & TILE_ID_BITS for cell in set(cells)} - {0})


def tile_layer(
    data: Json,
    layer: str,
    solid: Solid = "tiles",
    *,
    images: Linked | Image = None,
    tilesets: Linked = None,
    threshold: int = 0,
    key: Key = None,
    editable: bool = False,
) -> Tiles:
    """Return a tile layer of a parsed Tiled JSON map as one seamless shape, in map pixels.

    `layer` is a name, or a path through groups such as "Level/Ground". `solid` is "tiles" for whole
    cells, "pixels" for the art, or "shapes" for the collision shapes drawn on the tiles.
    `images` and `tilesets` map each path, relative to the map, to an image or to a parsed external
    tileset; each may be a function. They are asked only for what the layer uses.
    """
    index_of(solid, get_args(Solid), "solid")
    with reading(f"layer {layer!r}"):
        index_of(data.get("orientation", "orthogonal"), ("orthogonal",), "the map's orientation")
        found, offset = _find_layer(data, layer)
        cells, extent = _cells(found)
        cell = (data["tilewidth"], data["tileheight"])
        find_tileset = _tileset_finder(data, images, tilesets)
        listed: dict[int, Tile] = {}
        for tile_id in () if solid == "tiles" else _tile_ids(cells):
            with reading(f"tile {tile_id}"):
                tileset, index = find_tileset(tile_id)
                if solid == "pixels":
                    listed[tile_id] = tileset.place(index, tileset.art(index, threshold, key), cell)
                elif shape := tileset.collision_shapes(index):
                    listed[tile_id] = tileset.place(index, shape, cell)
        return tiles(
            cells,
            cell,
            listed,
            columns=extent.width,
            origin=(offset[0] + extent.x * cell[0], offset[1] + extent.y * cell[1]),
            unlisted_empty=solid != "tiles",
            editable=editable,
        )
