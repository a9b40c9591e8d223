"""Making the shapes that need no pixels."""

from array import array
from collections.abc import Iterable, Mapping
from typing import Any, overload

from . import _core
from ._core import HitmaskError
from ._shape import KINDS, Shape, Tile, Tiles
from ._values import Poses, VecLike

TILE_FLIP_X = 0x80000000
TILE_FLIP_Y = 0x40000000
TILE_FLIP_DIAGONAL = 0x20000000
TILE_ID_BITS = 0x0FFFFFFF


def _simple(kind: str, *numbers: float) -> Shape:
    return Shape(_core.simple(KINDS.index(kind), *numbers))


def point(x: float = 0.0, y: float = 0.0) -> Shape:
    """Return a point."""
    return _simple("point", x, y)


def segment(x1: float, y1: float, x2: float, y2: float) -> Shape:
    """Return the line between two points."""
    return _simple("segment", x1, y1, x2, y2)


def circle(x: float, y: float, radius: float) -> Shape:
    """Return a filled circle."""
    return _simple("circle", x, y, radius)


def ellipse(x: float, y: float, radius_x: float, radius_y: float) -> Shape:
    """Return a filled ellipse round (x, y)."""
    return _simple("ellipse", x, y, radius_x, radius_y)


def capsule(x1: float, y1: float, x2: float, y2: float, radius: float) -> Shape:
    """Return all the points within `radius` of a segment."""
    return _simple("capsule", x1, y1, x2, y2, radius)


@overload
def rect(x: VecLike, /) -> Shape: ...
@overload
def rect(x: float, y: float, width: float, height: float) -> Shape: ...
def rect(x: Any, y: Any = None, width: Any = None, height: Any = None) -> Shape:
    """Return a filled rectangle with a corner at (x, y). A pygame Rect or a Box gives all four."""
    if y is None and width is None and height is None:
        if not hasattr(x, "__len__") or len(x) != 4:
            raise TypeError(f"expected x, y, width and height, or a Rect of them, not {x!r}")
        x, y, width, height = x
    return _simple("rect", x, y, width, height)


def polygon(corners: Iterable[VecLike], holes: Iterable[Iterable[VecLike]] = ()) -> Shape:
    """Return a polygon, convex or not, in either winding. Rings may touch, but not cross."""
    return Shape(_core.polygon(corners, *holes))


def group(members: Iterable[Shape], poses: Poses = None) -> Shape:
    """Return the union of placed shapes, with no seam between flush ones."""
    return Shape(_core.group(members, poses))


def _flatten(cells: Any) -> tuple[Any, int, int]:
    """Return rows of cells as the core takes them, with their columns and rows."""
    if len(getattr(cells, "shape", ())) == 2:
        return cells, cells.shape[1], cells.shape[0]
    rows = list(cells)
    if not all(hasattr(row, "__len__") for row in rows):
        raise TypeError("cells must be a list of rows, or else come with `columns`")
    columns = len(rows[0]) if rows else 0
    flat = array("q")
    for number, row in enumerate(rows):
        if len(row) != columns:
            raise HitmaskError(f"row {number} has {len(row)} cells, but row 0 has {columns}")
        flat.extend(iter(row))
    return flat, columns, len(rows)


def tiles(
    cells: Any,
    cell_width: float,
    cell_height: float,
    tiles: Mapping[int, Shape | Tile] | None = None,
    *,
    columns: int | None = None,
    origin: VecLike = (0.0, 0.0),
    unlisted_empty: bool = False,
    editable: bool = False,
) -> Tiles:
    """Return a tile grid from rows of cells, a 2D array, or a flat one with `columns`.

    A cell holds 0 for nothing, or a tile id with any TILE_FLIP flags. An id that `tiles` lacks is
    a whole cell, or with `unlisted_empty` nothing. `origin` is the top left of the first cell.
    """
    if columns is None:
        cells, columns, rows = _flatten(cells)
    else:
        rows = len(cells) // max(columns, 1)
    listed = tuple(
        (tile_id, *(tile if isinstance(tile, Tile) else Tile(tile)))
        for tile_id, tile in dict(tiles or {}).items()
    )
    grid = (columns, rows, cell_width, cell_height, origin)
    return Tiles(_core.tiles(cells, *grid, listed, unlisted_empty, editable))
