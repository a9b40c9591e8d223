"""Tiled maps."""

import re
import struct
from collections.abc import Iterable
from dataclasses import dataclass, field
from operator import index as as_index
from typing import Any, Literal, NamedTuple, NoReturn, TypeAlias

from . import _core
from ._core import FileError, FormatError, NotFoundError
from ._linked import Linked, linked_files
from ._pixels import Image, Key
from ._reader import Json, Reader, encode, mask_fields
from ._shape import Shape, Tiles
from ._shapes import TILE_ID_BITS, tiles
from ._values import Box, PoseLike, Region, Vec, VecLike

Solid: TypeAlias = Literal["tiles", "pixels", "shapes", "shapes_or_tiles"]
Properties: TypeAlias = dict[str, Any]


class Cell(NamedTuple):
    """A cell as Tiled numbers it, with its global tile id and TILE_FLIP bits."""

    column: int
    row: int
    tile: int
    flips: int


@dataclass(frozen=True, eq=False)
class MapObject:
    """An object, with its template applied. A tile object inherits from its tile.

    `angle` is in radians about `position`, and `points` are measured from there, before the turn.
    """

    layer: "Layer" = field(repr=False)
    name: str
    class_name: str
    index: int
    id: int
    kind: Literal["rect", "ellipse", "capsule", "point", "polygon", "polyline", "tile", "text"]
    visible: bool
    position: Vec
    width: float
    height: float
    angle: float
    tile: int
    points: list[Vec]
    properties: Properties

    def shape(self, solid: Solid = "tiles", *, threshold: int = 0, key: Key = None) -> Shape:
        """Return it as a shape, where it lies in the map."""
        which = {"layer": self.layer.index, "object": self.index, "solid": solid}
        return self.layer.map._shape(which | mask_fields(threshold, key))


@dataclass(frozen=True, eq=False)
class Layer:
    """A layer or a group of them. `cells` is the region that holds all of a tile layer's tiles."""

    map: "Map" = field(repr=False)
    name: str
    path: str
    class_name: str
    index: int
    parent: "Layer | None" = field(repr=False)
    kind: Literal["tiles", "objects", "image", "group"]
    visible: bool
    offset: Vec
    cells: Region
    tile_count: int
    properties: Properties
    objects: list[MapObject] = field(repr=False)

    def object(self, which: str | int) -> MapObject:
        """Return an object by its name or its index."""
        if isinstance(which, str):
            with self.map._reader.lock:
                which = _core.layer_find_object(self._handle(), which)
        return self.objects[_checked_index(which, len(self.objects), "object")]

    def shape(
        self,
        solid: Solid = "tiles",
        *,
        threshold: int = 0,
        key: Key = None,
        one_way_property: str | None = None,
        classes: str | Iterable[str] | None = None,
        property: str | None = None,
        value: str | float | bool | None = None,
        invert: bool = False,
        editable: bool = False,
    ) -> Shape:
        """Return it as one seamless shape, as `Map.shape` does."""
        return self.map.shape(
            self,
            solid,
            threshold=threshold,
            key=key,
            one_way_property=one_way_property,
            classes=classes,
            property=property,
            value=value,
            invert=invert,
            editable=editable,
        )

    def get(self, column: int, row: int) -> int:
        """Return what the file has in a cell: a tile id with its flip flags, or 0."""
        with self.map._reader.lock:
            return _core.layer_get(self._handle(), column, row)

    def trace(self, shape: Shape, member: int | None, point: VecLike) -> Cell | None:
        """Return the cell of a hit on this layer's `shape`, by the hit's member and point."""
        with self.map._reader.lock:
            cell = _core.layer_trace(self._handle(), shape, -1 if member is None else member, point)
        return Cell(*cell) if cell else None

    def overlapping(self, shape: Shape, b: Shape, at_b: PoseLike = None) -> list[Cell]:
        """Return the cells of this layer's `shape` whose tiles overlap b."""
        with self.map._reader.lock:
            block = _core.layer_overlapping(self._handle(), shape, b, at_b)
        return list(map(Cell._make, struct.iter_unpack("2i2I", block)))

    def _handle(self) -> tuple[Any, int]:
        return self.map._handle, self.index


def _checked_index(which: int, count: int, what: str) -> int:
    if not 0 <= as_index(which) < count:
        raise NotFoundError(f"no {what} has the index {which}; there are {count}")
    return which


def _renamed(described: Json, **changes: Any) -> dict[str, Any]:
    fields = {**described, **changes}
    fields["class_name"] = fields.pop("class")
    return fields


class Map:
    """A Tiled map, from `load_map` or `Assets.map`, in the pixels in which Tiled draws it."""

    def __init__(self, reader: Reader, path: str) -> None:
        if not isinstance(reader, Reader):
            raise TypeError("a Map comes from load_map or Assets.map")
        described = reader.describe(path, is_map=True)
        self._reader = reader
        self._handle = (reader.native, encode(path))
        self._tiles = {it["tile"]: it for it in described["tiles"]}
        self.path: str = described["path"]
        self.orientation: str = described["orientation"]
        self.class_name: str = described["class"]
        self.cell_size: Vec = (described["cell_size"][0], described["cell_size"][1])
        self.properties: Properties = described["properties"]
        self.layers: list[Layer] = []
        for it in described["layers"]:
            self.layers.append(self._make_layer(it))

    def _make_layer(self, described: Json) -> Layer:
        parent = None if described["parent"] is None else self.layers[described["parent"]]
        offset, cells = tuple(described["offset"]), Region(*described["cells"])
        fields = _renamed(described, parent=parent, offset=offset, cells=cells, objects=[])
        layer = Layer(self, **fields)
        for it in described["objects"]:
            position, points = tuple(it["position"]), list(map(tuple, it["points"]))
            layer.objects.append(MapObject(layer, **_renamed(it, position=position, points=points)))
        return layer

    def __repr__(self) -> str:
        return f"<hitmask Map {self.path!r}: {len(self.layers)} layers>"

    def __reduce__(self) -> NoReturn:
        raise TypeError("a map cannot be copied or pickled; its shapes can")

    @property
    def warnings(self) -> list[str]:
        """What was skipped or assumed so far. Making a shape can add to them."""
        return self._reader.warnings()

    def layer(self, which: str | int) -> Layer:
        """Return a layer by its index or name. "group/layer" and "/layer" tell namesakes apart."""
        if isinstance(which, str):
            with self._reader.lock:
                which = _core.map_find_layer(self._handle, which)
        return self.layers[_checked_index(which, len(self.layers), "layer")]

    def cell_box(self, column: int, row: int) -> Box:
        """Return the upright box round a cell, before any layer's offset."""
        with self._reader.lock:
            return Box(*_core.map_cell_box(self._handle, column, row))

    def tile_class(self, tile: int) -> str:
        """Return the class of a global tile id, or ""."""
        return str(self._tiles.get(tile & TILE_ID_BITS, {}).get("class", ""))

    def tile_properties(self, tile: int) -> Properties:
        """Return the properties of a global tile id."""
        return dict(self._tiles.get(tile & TILE_ID_BITS, {}).get("properties", {}))

    def shape(
        self,
        layer: Layer | str | int,
        solid: Solid = "tiles",
        *,
        threshold: int = 0,
        key: Key = None,
        one_way_property: str | None = None,
        classes: str | Iterable[str] | None = None,
        property: str | None = None,
        value: str | float | bool | None = None,
        invert: bool = False,
        editable: bool = False,
    ) -> Shape:
        """Return a layer as one seamless shape: `Tiles` for most orthogonal tile layers.

        `solid` is "tiles" for whole cells, "pixels" for the art, "shapes" for the collision shapes,
        or "shapes_or_tiles" for those with the whole cell of a tile that has none.
        The tiles on which the bool `one_way_property` is true stop `World.slide` only from above.
        It takes the tiles and objects of one of the `classes` that have `property`, perhaps with
        `value`; or with `invert`, the others. Only a layer that is one grid can be `editable`.
        """
        fields = {
            "layer": layer.index if isinstance(layer, Layer) else layer,
            "solid": solid,
            "one_way": one_way_property,
            "class": classes if classes is None or isinstance(classes, str) else list(classes),
            "property": property,
            "value": value,
            "invert": bool(invert),
        }
        given = {name: it for name, it in fields.items() if it is not None}
        shape = self._shape(given | mask_fields(threshold, key))
        return shape.copy(editable=True) if editable else shape

    def _shape(self, fields: Json) -> Shape:
        return self._reader.shape({"map": self.path, **fields}).shape


def _tile_layer_index(level: Map, name: str) -> int:
    """Return the first of that name, passing over namesakes of other kinds."""
    layers = [it for it in level.layers if it.kind == "tiles"]
    for layer in layers:
        if layer.path == name or layer.path.endswith(f"/{name}"):
            return layer.index
    known = ", ".join(repr(it.path[1:]) for it in layers) or "none"
    raise NotFoundError(f"no tile layer {name!r}; there are {known}")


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
    """Return a tile layer of a parsed, orthogonal Tiled JSON map as one grid. See `Map.shape`.

    `images` and `tilesets` map each path, relative to the map, to an image or to a parsed external
    tileset or template; each may be a function. `load_map` reads any map from its file.
    """
    level = Map(Reader(linked_files("map", json, images, tilesets), join_chunks=True), "map")
    if level.orientation != "orthogonal":
        raise FormatError(
            f"a layer is no single grid where the map is {level.orientation}; use load_map"
        )
    index = _tile_layer_index(level, layer)
    try:
        shape = level.shape(
            index, solid, threshold=threshold, key=key, one_way_property=one_way_property
        )
    except FileError as error:
        # Programs may match the words of release 0.1, which put the tile before the cause.
        error.args = (re.sub(r"(`.*) \(for tile id (\d+)\)$", r"tile \2: \1", str(error)),)
        raise
    # An infinite layer with no chunks is an empty group.
    grid = shape if isinstance(shape, Tiles) else tiles([], *level.cell_size)
    return grid.copy(editable=True) if editable else grid
