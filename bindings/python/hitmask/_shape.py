"""The classes of shapes."""

import copy
import struct
from typing import Any, Generic, NamedTuple, Self, TypeVar
from weakref import WeakValueDictionary

from . import _core
from ._arrays import array_of
from ._pixels import Image, check_threshold, pixel_fields, to_pixels
from ._pose import Pose
from ._values import Box, Edge, Indexable, Polygon, PoseLike, Region, Vec, VecLike

# In the order of the HM_KIND values.
KINDS = (
    "",
    "point",
    "segment",
    "circle",
    "ellipse",
    "capsule",
    "rect",
    "polygon",
    "mask",
    "group",
    "tiles",
)
_ARGUMENTS = {
    "point": ("x", "y"),
    "segment": ("x1", "y1", "x2", "y2"),
    "circle": ("x", "y", "radius"),
    "ellipse": ("x", "y", "radius_x", "radius_y"),
    "capsule": ("x1", "y1", "x2", "y2", "radius"),
    "rect": ("x", "y", "width", "height"),
}
_MOST_CORNERS_SHOWN = 8
_ALPHA_AS_BOOL = bytes.maketrans(b"\xff", b"\x01")

# An editable shape has one Python object, by its hash, so that a pickle or deep copy of it and of
# the groups and worlds that hold it keeps them linked.
_editable_shapes: "WeakValueDictionary[int, Shape]" = WeakValueDictionary()


def _polygons(found: list[list[list[Vec]]]) -> list[Polygon]:
    return [Polygon(outline, holes) for outline, *holes in found]


def _optional(region: Indexable | None) -> tuple[Indexable, ...]:
    return () if region is None else (region,)


def _region(changed: tuple[int, int, int, int] | None) -> Region | None:
    return Region(*changed) if changed else None


_Kind = TypeVar("_Kind", bound="Shape")


class Member(NamedTuple, Generic[_Kind]):
    """A shape, and its pose within the shape that holds it."""

    shape: _Kind
    pose: Pose


class Shape(_core.Shape):
    """A closed set of points, made by `circle`, `polygon`, `mask_from_image` and their kin.

    Share one freely between poses, groups, worlds and threads. Shapes are equal when they are
    the same shape, not when they look alike.
    """

    __slots__ = ("__weakref__",)

    @property
    def kind(self) -> str:
        """The name of what it was made as, such as "circle" or "mask"."""
        return KINDS[_core.shape_facts(self)[0]]

    @property
    def editable(self) -> bool:
        """Whether it is a mask or tile grid that can be changed."""
        return _core.shape_facts(self)[1]

    @property
    def member_count(self) -> int:
        """The number of a group's entries or of a tile grid's cells, and else 0."""
        return _core.shape_facts(self)[2]

    @property
    def geometry(self) -> dict[str, Any]:
        """The arguments, by name, that would make it again, such as a circle's x, y and radius.

        A mask has its width and height, and `numpy.asarray` gives its pixels.
        """
        kind = self.kind
        if kind == "polygon":
            corners, *holes = _core.polygon_corners(self) or [[]]
            return {"corners": corners, "holes": holes}
        if kind == "group":
            members = self._members()
            return {"members": [it.shape for it in members], "poses": [it.pose for it in members]}
        if kind == "mask":
            return dict(zip(("width", "height"), _core.shape_facts(self)[3:], strict=True))
        if kind == "tiles":
            return _grid_geometry(self)
        return dict(zip(_ARGUMENTS[kind], _core.shape_geometry(self), strict=True))

    def _members(self) -> list[Member["Shape"]]:
        return [it for index in range(self.member_count) if (it := self.member(index))]

    def _holds_editable(self) -> bool:
        # Groups may share members, so each is looked at only once.
        seen: set[Shape] = set()
        level: set[Shape] = {self}
        while level and not any(it.editable for it in level):
            seen |= level
            groups = (it for it in level if it.kind == "group")
            level = {member.shape for it in groups for member in it._members()} - seen
        return bool(level)

    def member(self, index: int) -> Member["Shape"] | None:
        """Return a group's entry, or a grid's cell counted row by row: None if that is empty."""
        found = _core.shape_member(self, index)
        return Member(with_class(found[0]), Pose(*found[1])) if found else None

    def bounds(self, pose: PoseLike = None) -> Box | None:
        """Return the smallest upright rectangle round the placed shape, or None if it is empty."""
        box = _core.shape_bounds(self, pose)
        return Box(*box) if box else None

    def area(self, pose: PoseLike = None) -> float:
        """Return the placed shape's area."""
        return _core.shape_area(self, pose)

    def smooth_normal(self, pose: PoseLike, point: VecLike, radius: float) -> Vec | None:
        """Return the outward unit normal near a point, averaged over a radius.

        A mask's stairs then read as the slope that they draw. None where no edge is near.
        """
        return _core.smooth_normal(self, pose, point, radius)

    def edges(
        self, pose: PoseLike = None, view: VecLike | None = None, tolerance: float = 0.0
    ) -> list[Edge]:
        """Return the outline without seams, cut to the box `view`, for a debug overlay.

        Curves are chords within `tolerance`; 0 is 1/1000 of their radius.
        """
        rows = struct.iter_unpack("4d", _core.shape_edges(self, pose, view, tolerance))
        return [Edge((x1, y1), (x2, y2)) for x1, y1, x2, y2 in rows]

    def to_bytes(self) -> bytes:
        """Return what `shape_from_bytes` reads, on any platform and in any later version."""
        return _core.shape_to_bytes(self)

    def split(self, max_corners: int = 0) -> list[Polygon]:
        """Return a polygon as convex parts of at most `max_corners` corners (0 is no cap)."""
        return _polygons(_core.polygon_split(self, max_corners))

    def copy(self, *, editable: bool | None = None) -> Self:
        """Return a private copy of a mask or tile grid. A fixed one is quicker to test."""
        return type(self)(_core.shape_copy(self, self.editable if editable is None else editable))

    def __copy__(self) -> Self:
        return self.copy() if self.editable else self

    def __deepcopy__(self, memo: dict[int, Any]) -> "Shape":
        if self.kind == "group" and self._holds_editable():
            return _group(*copy.deepcopy([*self.geometry.values()], memo))
        return self.__copy__()

    def __reduce__(self) -> tuple[Any, ...]:
        if self.kind == "group" and self._holds_editable():
            return _group, (*self.geometry.values(),)
        return shape_from_bytes, (self.to_bytes(),)

    def __repr__(self) -> str:
        number, editable, member_count, width, height = _core.shape_facts(self)
        kind = KINDS[number]
        if kind in ("mask", "tiles"):
            return f"<hitmask {'editable ' * editable}{kind} {width}x{height}>"
        if kind == "group":
            return f"<hitmask group of {member_count}>"
        geometry = self.geometry
        corner_count = sum(map(len, [geometry.get("corners", ()), *geometry.get("holes", ())]))
        if corner_count > _MOST_CORNERS_SHOWN:
            return f"<hitmask polygon of {corner_count} corners>"
        return f"hitmask.{kind}({', '.join(f'{name}={it}' for name, it in geometry.items())})"


class _Grid(Shape):
    """A shape of pixels or cells, which may be editable."""

    __slots__ = ()

    def __init__(self, other: _core.Shape, /) -> None:
        if self.editable:
            _editable_shapes.setdefault(hash(self), self)


class Mask(_Grid):
    """The union of solid pixels, where pixel (i, j) is the square from (i, j) to (i+1, j+1).

    An edit needs an editable mask. It returns the smallest region round the pixels that changed,
    or None if none did. Groups and worlds that hold the mask see it.
    """

    __slots__ = ()

    @property
    def size(self) -> tuple[int, int]:
        """The width and the height."""
        return _core.shape_facts(self)[3:]

    @property
    def width(self) -> int:
        """The number of pixels in a row."""
        return self.size[0]

    @property
    def height(self) -> int:
        """The number of rows."""
        return self.size[1]

    @property
    def count(self) -> int:
        """The number of solid pixels."""
        return _core.mask_count(self)

    @property
    def __array_interface__(self) -> dict[str, Any]:
        bools = self.read().translate(_ALPHA_AS_BOOL)
        return {"version": 3, "shape": self.size[::-1], "typestr": "|b1", "data": bools}

    def get(self, x: int, y: int) -> bool:
        """Return whether a pixel is solid. One outside the mask is not."""
        return _core.mask_get(self, x, y)

    def read(self, region: Indexable | None = None) -> bytes:
        """Return a region (x, y, width, height), or all, by rows: 255 for solid and 0 for clear."""
        return _core.mask_read(self, (0, 0, *self.size) if region is None else region)

    def set(self, x: int, y: int, solid: bool = True) -> Region | None:
        """Change one pixel."""
        return _region(_core.mask_set(self, x, y, solid))

    def write(self, x: int, y: int, image: Image, threshold: int = 0) -> Region | None:
        """Replace pixels, solid and clear alike, with an image whose top left lands on (x, y)."""
        pixels = pixel_fields(to_pixels(image))
        return _region(_core.mask_write(self, x, y, pixels, check_threshold(threshold)))

    def paint(self, brush: Shape, pose: PoseLike = None) -> Region | None:
        """Make solid the pixels whose centres a shape covers, placed in the mask's pixels."""
        return _region(_core.mask_brush(self, brush, pose, True))

    def erase(self, brush: Shape, pose: PoseLike = None) -> Region | None:
        """Clear the pixels whose centres a shape covers, placed in the mask's pixels."""
        return _region(_core.mask_brush(self, brush, pose, False))

    def fill(self, solid: bool = True) -> Region | None:
        """Make every pixel solid, or every pixel clear."""
        return _region(_core.mask_fill(self, solid))

    def invert(self) -> Region | None:
        """Swap solid and clear."""
        return _region(_core.mask_invert(self))

    def grow(self, radius: float) -> Region | None:
        """Make solid each pixel whose centre is within `radius` of a solid pixel's."""
        return _region(_core.mask_grow_or_shrink(self, radius, True))

    def shrink(self, radius: float) -> Region | None:
        """Clear each pixel whose centre is within `radius` of a clear pixel's, or one outside."""
        return _region(_core.mask_grow_or_shrink(self, radius, False))

    def pieces(
        self, *, diagonal: bool = False, region: Indexable | None = None
    ) -> list[Member["Mask"]]:
        """Return a mask and a pose for each connected piece, ordered by first pixel.

        With `diagonal`, pixels that share only a corner are connected. With a `region`, the pixels
        outside it count as clear.
        """
        group = _core.mask_pieces(self, diagonal, *_optional(region))
        members = (_core.shape_member(group, i) for i in range(_core.shape_facts(group)[2]))
        return [Member(Mask(mask), Pose(*pose)) for mask, pose in filter(None, members)]

    def centroid(self) -> Vec | None:
        """Return the centre of the solid area, or None if there is none."""
        return _core.mask_centroid(self)

    def hull(self) -> list[Vec]:
        """Return the corners of the convex hull: none for an empty mask."""
        return [corner for rings in _core.mask_hull(self) for corner in rings[0]]

    def outlines(self, tolerance: float = 0.0, region: Indexable | None = None) -> list[Polygon]:
        """Return each piece's outline and holes: exact at tolerance 0, and else within it.

        With a `region`, the pixels outside it count as clear.
        """
        return _polygons(_core.mask_outlines(self, tolerance, *_optional(region)))


class Tile(NamedTuple):
    """What one tile id looks like. The tile sits on its cell's bottom left corner.

    `shape` is measured from the tile's top left, and None is the whole cell. It flips within a box
    of `width` by `height`, 0 for the cell's, and `offset` is added after flipping.
    A `one_way` tile stops `World.slide` only from above.
    """

    shape: Shape | None = None
    one_way: bool = False
    width: float = 0.0
    height: float = 0.0
    offset: VecLike = (0.0, 0.0)


class Tiles(_Grid):
    """The union of a grid's tiles, with no seam between flush ones."""

    __slots__ = ()

    @property
    def columns(self) -> int:
        """The number of cells in a row."""
        return _core.shape_facts(self)[3]

    @property
    def rows(self) -> int:
        """The number of rows."""
        return _core.shape_facts(self)[4]

    @property
    def __array_interface__(self) -> dict[str, Any]:
        shape, cells = (self.rows, self.columns), _core.tiles_geometry(self)[0]
        return {"version": 3, "shape": shape, "typestr": "=u4", "data": cells}

    def get(self, column: int, row: int) -> int:
        """Return a cell's tile id with its flip flags: 0 if it is empty or outside the grid."""
        return _core.tiles_get(self, column, row)

    def set(self, column: int, row: int, cell: int) -> None:
        """Change one cell of an editable grid."""
        _core.tiles_set(self, column, row, cell)


def with_class(shape: _core.Shape) -> Shape:
    """Return the same shape as an instance of the class for its kind."""
    number, editable = _core.shape_facts(shape)[:2]
    known = _editable_shapes.get(hash(shape)) if editable else None
    return known or {"mask": Mask, "tiles": Tiles}.get(KINDS[number], Shape)(shape)


def shape_from_bytes(data: bytes) -> Shape:
    """Return the shape that `Shape.to_bytes` wrote."""
    return with_class(_core.shape_from_bytes(bytes(memoryview(data))))


def _group(members: list[Shape], poses: list[Pose]) -> Shape:
    return Shape(_core.group(members, poses))


def _grid_geometry(grid: Shape) -> dict[str, Any]:
    cells, cell_width, cell_height, listed, origin, unlisted_empty = _core.tiles_geometry(grid)
    return {
        "cells": array_of(cells, "I", _core.shape_facts(grid)[3]),
        "cell_width": cell_width,
        "cell_height": cell_height,
        "tiles": {id: Tile(shape and with_class(shape), *rest) for id, shape, *rest in listed},
        "origin": origin,
        "unlisted_empty": unlisted_empty,
        "editable": grid.editable,
    }
