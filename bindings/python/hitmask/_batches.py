"""The results of many rays, sweeps or slides."""

import math
import struct
from collections.abc import Iterator, Sequence
from typing import Any

from ._arrays import Column, Table
from ._pose import Pose
from ._values import Hit, Vec
from ._world_values import BodyHit, Slide, member_or_none

_HIT = "5d2i?0d"  # hm_hit, with its padding


def _hit(fields: Sequence[Any]) -> Hit | None:
    time, x, y, normal_x, normal_y, member_a, member_b, starts_overlapping = fields
    if time == math.inf:
        return None
    members = member_or_none(member_a), member_or_none(member_b)
    return Hit(time, (x, y), (normal_x, normal_y), *members, starts_overlapping)


class Hits(Table):
    """An array for each field of a `Hit`. A miss has an infinite `time`, and no member is -1.

    Indexing or iterating gives each entry's `Hit`, or None.
    """

    _LAYOUT = struct.Struct(_HIT)

    time = Column[float](0, "d")
    point = Column[Vec](8, "d", 2)
    normal = Column[Vec](24, "d", 2)
    member_a = Column[int](40, "i")
    member_b = Column[int](44, "i")
    starts_overlapping = Column[bool](48, "?")

    def __getitem__(self, index: int) -> Hit | None:
        return _hit(self._row(index))

    def __iter__(self) -> Iterator[Hit | None]:
        return map(_hit, self._LAYOUT.iter_unpack(self._block))


class BodyHits(Table):
    """The arrays of `Hits`, and `id`, which is 0 for a miss. An entry is a `BodyHit` or None."""

    _LAYOUT = struct.Struct(f"Q{_HIT}")

    id = Column[int](0, "Q")
    time = Column[float](8, "d")
    point = Column[Vec](16, "d", 2)
    normal = Column[Vec](32, "d", 2)
    member_a = Column[int](48, "i")
    member_b = Column[int](52, "i")
    starts_overlapping = Column[bool](56, "?")

    def __getitem__(self, index: int) -> BodyHit | None:
        id, *fields = self._row(index)
        hit = _hit(fields)
        return BodyHit(id, *hit) if hit else None

    def __iter__(self) -> Iterator[BodyHit | None]:
        return map(self.__getitem__, range(len(self)))


class Slides(Table):
    """An array for each field of a `Slide` but its contacts, and `position`. No floor is 0.

    Indexing or iterating gives each entry's `Slide`.
    """

    _LAYOUT = struct.Struct("10d2Qi4?")

    pose = Column[tuple[float, ...]](0, "d", 6)
    position = Column[Vec](32, "d", 2)
    moved = Column[Vec](48, "d", 2)
    floor_normal = Column[Vec](64, "d", 2)
    floor = Column[int](80, "Q")
    on_floor = Column[bool](100, "?")
    on_wall = Column[bool](101, "?")
    on_ceiling = Column[bool](102, "?")
    stuck = Column[bool](103, "?")

    def __init__(self, block: bytes, contact_block: bytes) -> None:
        super().__init__(block)
        self._contacts = BodyHits(contact_block)

    def __getitem__(self, index: int) -> Slide:
        row = self._row(index)
        floor, first, count, on_floor, on_wall, on_ceiling, stuck = row[10:]
        contacts = [hit for i in range(first, first + count) if (hit := self._contacts[i])]
        place = Pose(*row[:6]), (row[6], row[7]), floor or None, (row[8], row[9])
        return Slide(*place, on_floor, on_wall, on_ceiling, stuck, contacts)

    def __iter__(self) -> Iterator[Slide]:
        return map(self.__getitem__, range(len(self)))
