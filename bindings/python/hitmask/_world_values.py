"""What a world gives back."""

import struct
from collections.abc import Iterator
from typing import Any, NamedTuple

from ._pose import Pose
from ._shape import Shape
from ._values import Vec


class Body(NamedTuple):
    """A body as it is now. The flags are in the order of their HM_BODY bits."""

    shape: Shape
    pose: Pose
    user: int
    layers: int
    ignores: int
    still: bool
    fast: bool
    report_inside: bool
    one_way: bool
    disabled: bool


class BodyHit(NamedTuple):
    """A body's id, and the fields of the `Hit` with it as b."""

    id: int
    time: float
    point: Vec
    normal: Vec
    member_a: int | None
    member_b: int | None
    starts_overlapping: bool


class BodyDistance(NamedTuple):
    """A body's id, and the fields of the `Distance` with it as b."""

    id: int
    distance: float
    on_a: Vec
    on_b: Vec
    member_a: int | None
    member_b: int | None


class Slide(NamedTuple):
    """Where a slide ended. `stuck` says that it began in an overlap, and so did not move."""

    pose: Pose
    moved: Vec
    floor: int | None
    floor_normal: Vec
    on_floor: bool
    on_wall: bool
    on_ceiling: bool
    stuck: bool
    contacts: list[BodyHit]


class Event(NamedTuple):
    """A change between two bodies. Only a `swept` begin has a measured time and point."""

    a: int
    b: int
    user_a: int
    user_b: int
    time: float
    point: Vec
    swept: bool


class _Table:
    """A private copy of rows of 64-bit words, with an array for each column."""

    def __init__(self, block: bytes, width: int) -> None:
        self._block = block
        self._width = width
        self.a = self._column(0, "Q")
        self.b = self._column(1, "Q")
        self.user_a = self._column(2, "Q")
        self.user_b = self._column(3, "Q")

    def _column(self, place: int, kind: Any) -> Any:
        return memoryview(self._block).cast(kind)[place :: self._width]

    def __len__(self) -> int:
        return len(self.a)

    def __repr__(self) -> str:
        return f"<hitmask {type(self).__name__}: {len(self)}>"


class Pairs(_Table):
    """The pairs of one update, as the arrays `a`, `b`, `user_a` and `user_b`.

    Iterating gives the ids (a, b) of each pair.
    """

    def __init__(self, block: bytes) -> None:
        super().__init__(block, 4)

    def __iter__(self) -> Iterator[tuple[int, int]]:
        return zip(self.a, self.b, strict=True)

    def users(self) -> Iterator[tuple[int, int]]:
        """Iterate over the user values of each pair."""
        return zip(self.user_a, self.user_b, strict=True)


class Events(_Table):
    """The events of one kind, as the arrays of `Pairs` with `time`, `x`, `y` and `swept`.

    Iterating gives an `Event` for each.
    """

    def __init__(self, block: bytes) -> None:
        super().__init__(block, 8)
        self.time = self._column(4, "d")
        self.x = self._column(5, "d")
        self.y = self._column(6, "d")
        self.swept = self._column(7, "Q")

    def __iter__(self) -> Iterator[Event]:
        for a, b, user_a, user_b, time, x, y, swept in struct.iter_unpack("4Q3dQ", self._block):
            yield Event(a, b, user_a, user_b, time, (x, y), bool(swept))
