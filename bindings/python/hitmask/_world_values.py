"""What a world gives back."""

from typing import Any, NamedTuple

from ._pose import Pose
from ._shape import Shape
from ._values import Region, Vec


def member_or_none(member: int) -> int | None:
    """Return a member from a table, where -1 is none."""
    return None if member < 0 else member


class _BodyFields(NamedTuple):
    shape: Shape
    pose: Pose
    user: Any
    layers: int
    ignores: int
    still: bool
    fast: bool
    report_inside: bool
    one_way: bool
    disabled: bool


class Body(_BodyFields):
    """A body as it is now. `report_members` is no item of the tuple, whose length is fixed."""

    report_members: bool = False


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


class PushOut(NamedTuple):
    """Where a body was pushed. If it is `crushed` it has stayed, and `bodies` are the cause."""

    pose: Pose
    moved: Vec
    crushed: bool
    bodies: list[int]


class Contact(NamedTuple):
    """How a meets b: `normal` is out of b, `point` is on its edge, and `depth` frees a.

    With `swept`, it is the impact of the last update's swept begin.
    """

    normal: Vec
    point: Vec
    depth: float
    member_a: int | None
    member_b: int | None
    swept: bool


class BodyEdge(NamedTuple):
    """A body's id, and the fields of an `Edge` of its outline."""

    id: int
    start: Vec
    end: Vec


class ShapeRegion(NamedTuple):
    """Some of the pixels or cells of an editable shape."""

    shape: Shape
    region: Region
