"""The classes of shapes."""

from typing import Any, Generic, NamedTuple, NoReturn, Self, TypeVar

from . import _core
from ._pose import Pose
from ._values import Box, Indexable, Polygon, PoseLike, Region, Vec, VecLike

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


def _polygons(found: list[list[list[Vec]]]) -> list[Polygon]:
    return [Polygon(outline, holes) for outline, *holes in found]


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

    def split(self, max_corners: int = 0) -> list[Polygon]:
        """Return a polygon as convex parts of at most `max_corners` corners (0 is no cap)."""
        return _polygons(_core.polygon_split(self, max_corners))

    def copy(self, *, editable: bool | None = None) -> Self:
        """Return a private copy of a mask or tile grid. A fixed one is quicker to test."""
        return type(self)(_core.shape_copy(self, self.editable if editable is None else editable))

    def __copy__(self) -> Self:
        return self.copy() if self.editable else self

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self.__copy__()

    def __reduce__(self) -> NoReturn:
        raise TypeError("a shape cannot be pickled; keep what it was made from")

    def __repr__(self) -> str:
        kind, editable, _, width, height = _core.shape_facts(self)
        size = f" {width}x{height}" if type(self) is not Shape else ""
        return f"<hitmask {'editable ' * editable}{KINDS[kind]}{size}>"


class Mask(Shape):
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

    def get(self, x: int, y: int) -> bool:
        """Return whether a pixel is solid. One outside the mask is not."""
        return _core.mask_get(self, x, y)

    def read(self, region: Indexable | None = None) -> bytes:
        """Return a region (x, y, width, height), or all, by rows: 255 for solid and 0 for clear."""
        return _core.mask_read(self, (0, 0, *self.size) if region is None else region)

    def set(self, x: int, y: int, solid: bool = True) -> Region | None:
        """Change one pixel."""
        return _region(_core.mask_set(self, x, y, solid))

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

    def pieces(self, *, diagonal: bool = False) -> list[Member["Mask"]]:
        """Return a mask and a pose for each connected piece, ordered by first pixel.

        With `diagonal`, pixels that share only a corner are connected.
        """
        group = _core.mask_pieces(self, diagonal)
        members = (_core.shape_member(group, i) for i in range(_core.shape_facts(group)[2]))
        return [Member(Mask(mask), Pose(*pose)) for mask, pose in filter(None, members)]

    def centroid(self) -> Vec | None:
        """Return the centre of the solid area, or None if there is none."""
        return _core.mask_centroid(self)

    def hull(self) -> list[Vec]:
        """Return the corners of the convex hull: none for an empty mask."""
        return [corner for rings in _core.mask_hull(self) for corner in rings[0]]

    def outlines(self, tolerance: float = 0.0) -> list[Polygon]:
        """Return each piece's outline and holes: exact at tolerance 0, and else within it."""
        return _polygons(_core.mask_outlines(self, tolerance))


class Tiles(Shape):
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

    def get(self, column: int, row: int) -> int:
        """Return a cell's tile id with its flip flags: 0 if it is empty or outside the grid."""
        return _core.tiles_get(self, column, row)

    def set(self, column: int, row: int, cell: int) -> None:
        """Change one cell of an editable grid."""
        _core.tiles_set(self, column, row, cell)


def with_class(shape: _core.Shape) -> Shape:
    """Return the same shape as an instance of the class for its kind."""
    kind = KINDS[_core.shape_facts(shape)[0]]
    return (Mask if kind == "mask" else Tiles if kind == "tiles" else Shape)(shape)
