"""The plain values that calls take and give."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, Protocol, TypeAlias

from ._core import HitmaskError


class Indexable(Protocol):
    """Numbers by index: a tuple, a list, a NumPy array, or pygame's Vector2 or Rect."""

    def __len__(self) -> int: ...

    def __getitem__(self, index: int, /) -> Any: ...


Vec: TypeAlias = tuple[float, float]
VecLike: TypeAlias = Sequence[float] | Indexable
PoseLike: TypeAlias = VecLike | None
"""None for the identity, a position (x, y), or a Pose or any other (a, b, c, d, x, y)."""
Poses: TypeAlias = Iterable[PoseLike] | Iterable[float] | None
"""A PoseLike for each item, or a buffer with 2 or 6 numbers for each, flat or in rows."""
Vecs: TypeAlias = Iterable[VecLike] | Iterable[float]
"""A point for each item, or a buffer with 2 numbers for each, flat or in rows."""


def index_of(value: Any, choices: Sequence[str], name: str) -> int:
    """Return which of the choices a value is, or refuse it."""
    if not isinstance(value, str) or value not in choices:
        raise HitmaskError(f"{name} is {value!r}, not one of: {', '.join(choices)}")
    return choices.index(value)


class Box(NamedTuple):
    """An upright rectangle."""

    x: float
    y: float
    width: float
    height: float


class Region(NamedTuple):
    """A rectangle of pixels."""

    x: int
    y: int
    width: int
    height: int


class Polygon(NamedTuple):
    """An outline and its holes, which `polygon(*it)` makes a shape of."""

    corners: list[Vec]
    holes: list[list[Vec]]


class Edge(NamedTuple):
    """A part of an outline. It runs with the solid on its right on a screen."""

    start: Vec
    end: Vec


class Relations(NamedTuple):
    """Every yes or no about a pair."""

    intersects: bool
    overlaps: bool
    contains: bool
    within: bool
    encloses: bool
    enclosed: bool


class Shared(NamedTuple):
    """The area that two shapes share, and the smallest upright rectangle round it."""

    area: float
    bounds: Box


class Distance(NamedTuple):
    """The gap between two shapes, and their nearest points."""

    distance: float
    on_a: Vec
    on_b: Vec
    member_a: int | None
    member_b: int | None


class Push(NamedTuple):
    """The move of a that ends an overlap, `normal` × `depth`, with 1 or 2 contacts on b's edge."""

    push: Vec
    normal: Vec
    depth: float
    contacts: tuple[Vec, ...]
    member_a: int | None
    member_b: int | None


class Hit(NamedTuple):
    """When, from 0 to 1, and where a meets b. `normal` is out of b, or (0, 0) if they start so."""

    time: float
    point: Vec
    normal: Vec
    member_a: int | None
    member_b: int | None
    starts_overlapping: bool
