"""What an update finds."""

import struct
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from ._arrays import Column, Table
from ._values import Vec
from ._world_values import member_or_none


class Event(NamedTuple):
    """A change between two bodies. Only a `swept` begin has a measured time and point."""

    a: int
    b: int
    user_a: Any
    user_b: Any
    time: float
    point: Vec
    swept: bool


class MemberEvent(NamedTuple):
    """An `Event` of one member. A body that does not report members has None for its own."""

    a: int
    b: int
    user_a: Any
    user_b: Any
    member_a: int | None
    member_b: int | None
    time: float
    point: Vec
    normal: Vec
    swept: bool


class _PairTable(Table):
    a = Column[int](0, "Q")
    b = Column[int](8, "Q")
    _number_a = Column[int](16, "Q")
    _number_b = Column[int](24, "Q")

    def __init__(self, block: bytes, objects: Mapping[int, Any]) -> None:
        super().__init__(block)
        ids = {*self.a, *self.b} if objects else ()
        self._objects = {id: objects[id] for id in ids if id in objects}

    def _users(self, ids: Sequence[int], numbers: Sequence[int]) -> Sequence[Any]:
        return list(map(self._objects.get, ids, numbers)) if self._objects else numbers

    @cached_property
    def user_a(self) -> Sequence[Any]:
        """The user values of a: an array if all are numbers, and else a list."""
        return self._users(self.a, self._number_a)

    @cached_property
    def user_b(self) -> Sequence[Any]:
        """The same of b."""
        return self._users(self.b, self._number_b)

    def _rows(self) -> Iterator[tuple[Any, ...]]:
        user = self._objects.get
        for a, b, number_a, number_b, *rest in self._LAYOUT.iter_unpack(self._block):
            yield a, b, user(a, number_a), user(b, number_b), *rest


class Pairs(_PairTable):
    """The pairs of one update, as the arrays `a`, `b`, `user_a` and `user_b`.

    Iterating gives the ids (a, b) of each pair.
    """

    _LAYOUT = struct.Struct("4Q")

    def __iter__(self) -> Iterator[tuple[int, int]]:
        return zip(self.a, self.b, strict=True)

    def users(self) -> Iterator[tuple[Any, Any]]:
        """Iterate over the user values of each pair."""
        return zip(self.user_a, self.user_b, strict=True)


class Events(_PairTable):
    """The events of one kind, as the arrays of `Pairs` with `time`, `point` and `swept`.

    `x` and `y` are those of `point`. Iterating gives an `Event` for each.
    """

    _LAYOUT = struct.Struct("4Q3dQ")

    time = Column[float](32, "d")
    x = Column[float](40, "d")
    y = Column[float](48, "d")
    point = Column[Vec](40, "d", 2)
    swept = Column[int](56, "Q")

    def __iter__(self) -> Iterator[Event]:
        for a, b, user_a, user_b, time, x, y, swept in self._rows():
            yield Event(a, b, user_a, user_b, time, (x, y), bool(swept))


class MemberEvents(_PairTable):
    """An array for each field of a `MemberEvent`, which iterating gives. No member is -1."""

    _LAYOUT = struct.Struct("4Q5d2i?7x")

    time = Column[float](32, "d")
    point = Column[Vec](40, "d", 2)
    normal = Column[Vec](56, "d", 2)
    member_a = Column[int](72, "i")
    member_b = Column[int](76, "i")
    swept = Column[bool](80, "?")

    def __iter__(self) -> Iterator[MemberEvent]:
        for a, b, user_a, user_b, time, x, y, *normal, member_a, member_b, swept in self._rows():
            who = a, b, user_a, user_b, member_or_none(member_a), member_or_none(member_b)
            yield MemberEvent(*who, time, (x, y), (normal[0], normal[1]), swept)
